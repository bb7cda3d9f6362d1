robot: ../configs/balancer.yaml
world: balancer.world.yaml

scenarios:
  - name: stands, and takes a push each way
    for: 9s
    seeds: 20
    steps:
      - {at: 0s, press: go}
      - {at: 0.5s, send: stay}
      - {at: 2s, expect: abs(sim.pitch) < 1deg and abs(sim.x - 1m) < 10cm, push: 0.4m/s}
      - {at: 5s, expect: abs(sim.pitch) < 2deg, push: -0.4m/s}
      - {at: 9s, expect: armed and abs(sim.pitch) < 1deg and abs(sim.speed) < 5cm/s and abs(sim.x - 1m) < 10cm}
    always: [abs(sim.pitch) < 25deg, abs(imu.pitch - sim.pitch) < 3deg]
    eventually: [sim.speed > 0.4m/s, sim.speed < -0.4m/s]

  - name: drives when it is told to, and turns from a wall
    for: 12s
    seeds: 20
    world: {start: {x: 2.8m, y: 1m}}
    steps:
      - {at: 0s, arm: true}
      - {at: 0.1s, send: stay}
      - {at: 0.2s, send: roam}
      - {at: 5s, expect: abs(sim.speed - cruise) < 2.5cm/s}
    always: [abs(sim.pitch) < 8deg, sim.collisions == 0]
    eventually: [sim.heading > 45deg and sim.speed > 0.7 * cruise]

  - name: stands though its sensor is 3 degrees askew
    for: 6s
    seeds: 20
    steps:
      - {at: 0s, arm: true, set: {upright: 3deg}}
      - {at: 0.1s, send: stay}
      - {at: 6s, expect: armed and abs(sim.pitch) < 1deg and abs(sim.speed) < 5cm/s}

  - name: falls and disarms with its gains at 0, and stands once it is picked up
    for: 5.5s
    seeds: 20
    steps:
      - {at: 0s, arm: true, set: {tilt_kp: 0, tilt_ki: 0, tilt_kd: 0}}
      - {at: 0.45s, expect: not sim.fallen}
      - {at: 0.47s, expect: sim.fallen and not armed}    # as its energy says
      - {at: 1s, arm: true, set: {tilt_kp: 5, tilt_ki: 25, tilt_kd: 0.18}, expect: not armed}
      - {at: 4s, press: go}
      - {at: 5.5s, expect: armed and abs(sim.pitch) < 2deg}

  - name: falls with gains of the wrong sign
    for: 1s
    seeds: 20
    steps:
      - {at: 0s, arm: true, set: {tilt_kp: -5, tilt_ki: -25, tilt_kd: -0.18}}
      - {at: 1s, expect: sim.fallen and not armed and sim.speed == 0}

  - name: falls and disarms after too hard a push, and is taken back to the start
    for: 4s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, push: 1.2m/s, expect: armed}
      - {at: 2s, expect: sim.fallen and not armed and sim.speed == 0 and sim.x > 1.1m}
      - {at: 4s, expect: not sim.fallen and not armed and sim.x == 1m}

  - name: disarms if the gyro dies
    for: 1s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, unplug: imu, expect: armed}
      - {at: 0.65s, expect: not armed}

  - name: stands still if the range finder dies as it turns
    for: 4s
    seeds: 20
    world: {start: {x: 3.5m, y: 1m}}
    steps:
      - {at: 0s, arm: true}
      - {at: 1.1s, unplug: front, expect: in_mode(turning)}
      - {at: 4s, expect: in_mode(steadying) and abs(sim.pitch) < 1deg and abs(sim.speed) < 5cm/s}

  - name: stands and roams with slow motors
    for: 10s
    seeds: 20
    world: {lag: 200ms}
    steps:
      - {at: 0s, arm: true}
    always: [armed, abs(sim.speed) < 25cm/s]
    eventually: [sim.speed > 0.7 * cruise]

  - name: does not rock ever wider with motors that are both slow and weak
    for: 7s
    seeds: 20
    world:
      start: {x: 3.86m, y: 0.12m, heading: -41deg}
      lag: 200ms
      wheels: {left: {drag: 15%, slip: 10%}, right: {drag: 15%, slip: 10%}}
    steps:
      - {at: 0s, arm: true}
    always: [armed, abs(sim.pitch) < 4deg]

  - name: takes the hardest push that the manual promises
    for: 6s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 0.1s, send: stay}
      - {at: 2s, push: 0.6m/s}
      - {at: 6s, expect: armed and abs(sim.pitch) < 2deg}

  - name: does not kick at stray samples of its pitch
    for: 5s
    seeds: 20
    world: {lag: 20ms}
    steps:
      - {at: 0s, arm: true}
      - {at: 3s, every: 400ms, glitch: {imu.pitch: 39.6deg}}
      - {at: 3.2s, every: 400ms, glitch: {imu.pitch_rate: 400deg/s}}
    always: [armed, in_mode(steadying) or abs(base.speed) < 0.3m/s]

  - name: does not judder with quick motors
    for: 24s
    seeds: 20
    world: {lag: 20ms}
    steps:
      - {at: 0s, arm: true}
    always: ["count(below(base.speed, -0.15m/s, -0.06m/s), 2s) < 5"]
    eventually: [in_mode(turning)]

  - name: cannot be armed while it topples
    for: 2s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, stop: true}
      - {when: abs(sim.pitch) > 15deg, arm: true}
    always: [not armed or abs(sim.pitch) < 10deg]
    eventually: [sim.fallen]

  - name: stops for a dead encoder before it swerves or speeds up
    for: 6s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 4s, unplug: left_wheel, expect: sim.speed > 0.1m/s}
      - {at: 4.4s, expect: not armed}
    always: [abs(sim.speed) < 25cm/s, abs(sim.heading) < 15deg]

  - name: does not dash into a wall when it is armed again after a dead encoder
    for: 28s
    seeds: 20
    world: {lag: 0.2s}
    steps:
      - {at: 0s, arm: true}
      - {at: 23.65s, unplug: left_wheel, for: 1.5s}
      - {at: 25.15s, press: go}
    always: [sim.impact < 20cm/s]

  - name: stops for encoders that die while it hardly moves
    for: 6s
    seeds: 20
    world: {start: {x: 3.33m, y: 2.31m, heading: 149deg}}
    steps:
      - {at: 0s, arm: true}
      - {at: 1s, unplug: right_wheel, for: 1.68s}
      - {at: 2.4s, unplug: left_wheel, for: 0.33s}
    always: [sim.impact < 20cm/s]
    eventually: [not armed]

  - name: cannot be armed while it still rolls
    for: 5s
    seeds: 20
    world: {lag: 0.2s}
    steps:
      - {at: 0s, arm: true}
      - {at: 4.5s, stop: true}
      - {at: 4.55s, arm: true, expect: not armed and abs(sim.pitch) < 5deg and sim.speed > 5cm/s}

  - name: stays up and touches nothing, whatever it is told
    for: 15s
    seeds: 20
    # Any stop drops it, as does a fault of its gyro or its encoders.
    explore: [press, send, wheels, battery]
    steps:
      - {at: 0s, arm: true}
    always: [not sim.fallen, sim.collisions == 0]

  - name: never drives its wheels once it has fallen
    for: 5s
    seeds: 20
    explore: all
    steps:
      - {at: 0s, arm: true}
    always: ["robot.resting or not held(sim.fallen, 300ms)"]
