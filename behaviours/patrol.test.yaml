robot: ../configs/patrol.yaml
world: patrol.world.yaml

scenarios:
  - name: patrols until the battery is low, charges, and goes out again
    for: 58s
    seeds: 20
    steps:
      - {at: 0s, press: go}
      - {at: 58s, expect: count(sim.docked) == 1 and in_mode(patrolling) and battery.voltage > 7.8V}
    always:
      - sim.collisions == 0 and battery.voltage > 6.4V and not logged('missed')
      # Odometry stays true, despite a wheel that drags and one that slips.
      - abs(base.x + 0.3m - sim.x) < 5cm and abs(base.y + 1.3m - sim.y) < 5cm
    eventually:
      - abs(sim.x - 1.3m) < 8cm and abs(sim.y - 0.5m) < 8cm and running(door)
      - abs(sim.x - 2.7m) < 8cm and abs(sim.y - 0.7m) < 8cm and running(window)
      - abs(sim.x - 2.5m) < 8cm and abs(sim.y - 2.1m) < 8cm and running(desk)
      - abs(sim.x - 1.1m) < 8cm and abs(sim.y - 2m) < 8cm and running(shelf)

  - name: goes on where it left off
    for: 30s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 7s, force: {battery.voltage: 6.9V}}
      - {at: 8.9s, expect: running(window)}
      - {at: 10s, unforce: battery.voltage}
    always: [count(running(door)) <= 1]
    eventually: [count(sim.docked) == 1 and running(window)]

  - name: finds a dock that has been moved, at the third attempt
    for: 28s
    seeds: 20
    world: {dock: {x: 0.3m, y: 1.22m, heading: 180deg}, start: {x: 0.3m, y: 1.3m}, battery: 6.9V, battery_speedup: 1}
    steps:
      - {at: 0s, arm: true}
      - {at: 28s, expect: sim.docked and aim == -8cm and battery.current < -1A}
    always: [sim.collisions == 0]

  - name: gives up after three attempts
    for: 32s
    seeds: 20
    world: {start: {x: 0.3m, y: 0.9m}, battery: 6.9V, battery_speedup: 1}
    steps:
      - {at: 0s, arm: true}
      - {at: 32s, expect: not armed and sim.speed == 0}
    always: [sim.collisions == 0]
    eventually: [count(sim.x < 0.3m and in_mode(docking)) == 3]

  - name: leaves a dock that stops answering
    for: 5s
    seeds: 20
    world: {battery: 7.2V}
    steps:
      - {at: 0s, arm: true}
      - {at: 1s, unplug: dock}
      - {at: 5s, expect: not sim.docked}

  - name: waits while the gyro is dead, and still knows its heading
    for: 10s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 2.9s, unplug: imu}
      - {at: 4.5s, expect: armed and sim.speed == 0}
      - {at: 5s, plug: imu}
      - {at: 10s, expect: running(window) and abs(wrap(base.heading - sim.heading)) < 5deg}

  - name: stops when an encoder dies
    for: 6s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 4.5s, unplug: left_wheel, expect: sim.speed > 0.3m/s}
      - {at: 5.3s, expect: not armed}
    always: [abs(left.power) < 100%]

  - name: waits for what is in its way
    for: 8s
    seeds: 20
    world: {walls: [{from: {x: 0.7m, y: 0.6m}, to: {x: 1.3m, y: 1m}}]}
    steps:
      - {at: 0s, arm: true}
      - {at: 8s, expect: armed and limits.way_blocked and abs(sim.speed) < 5mm/s}
    always: [sim.collisions == 0]

  - name: started away from its dock, it creeps
    for: 6s
    seeds: 20
    world: {start: {x: 1.04m, y: 1.26m, heading: 138deg}}
    steps:
      - {at: 0s, arm: true}
    always: [sim.impact < 20cm/s, sim.speed < 20cm/s]
    eventually: [sim.travelled > 30cm]

  - name: started away from its dock, it gives up when it catches on a corner
    for: 7s
    seeds: 20
    world: {start: {x: 2.71m, y: 1.84m, heading: 0deg}}
    steps:
      - {at: 0s, arm: true}
      - {at: 7s, expect: not armed and sim.collisions == 1}
    always: ["not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 3s)"]

  - name: does not take one stray sample for the dock
    for: 9s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 8s, glitch: {dock.pressed: true}, expect: in_mode(patrolling)}
      - {at: 9s, expect: in_mode(patrolling) and abs(base.x + 0.3m - sim.x) < 5cm}

  - name: sets its pose again as it leaves, since its wheels may have slipped in the dock
    for: 8s
    seeds: 20
    world: {lag: 0.178s}
    steps:
      - {at: 0s, arm: true}
      - {at: 1.04s, stop: true}
      - {at: 1.48s, arm: true}
      - {at: 1.61s, stop: true}
      - {at: 2.05s, arm: true}
      - {at: 2.2s, stop: true}
      - {at: 2.64s, arm: true}
      - {at: 3s, stop: true}
      - {at: 3.2s, arm: true}
      - {at: 3.3s, stop: true}
      - {at: 3.74s, arm: true}
      - {at: 3.84s, stall: i2c1, for: 0.1s}
      - {at: 8s, expect: not sim.docked and abs(wrap(base.heading - sim.heading)) < 3deg}

  - name: creeps once its heading has jumped
    for: 6s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 4.5s, expect: sim.speed > 0.3m/s}
      - {at: 4.6s, glitch: {imu.heading: 54deg}}
      - {at: 6s, expect: armed and sim.speed < 0.2m/s}

  - name: does not reverse into a wall at speed when it looks for its dock
    for: 21s
    seeds: 20
    world: {start: {x: 0.85m, y: 0.19m, heading: -176deg}, battery: 5.67V}
    steps:
      - {at: 0s, arm: true}
    always: [sim.speed > -20cm/s]
    eventually: [in_mode(docking)]

  - name: counts as lost if a wheel misses counts while it still touches the dock
    for: 13s
    seeds: 20
    world: {battery: 7.86V}
    steps:
      - {at: 0s, arm: true}
      - {at: 1s, unplug: right_wheel, for: 2s}
      - {at: 1.5s, unplug: imu, for: 0.5s}
      - {at: 2.5s, unplug: imu, for: 0.1s}
    always: [sim.impact < 20cm/s]

  - name: soon gives up pushing at a corner, though it has just turned
    for: 13s
    seeds: 20
    world: {battery: 7.09V, start: {x: 2.77m, y: 2.32m, heading: -78deg}}
    steps:
      - {at: 0s, arm: true}
    always: ["not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 3s)"]

  - name: does not go on reversing against a wall
    for: 19s
    seeds: 20
    world: {start: {x: 0.96m, y: 2.29m, heading: 9deg}, battery: 6.01V, lag: 0.2s}
    steps:
      - {at: 0s, arm: true}
      - {at: 7s, stall: i2c1, for: 0.5s}
      - {at: 9s, stall: i2c1, for: 0.5s}
      - {at: 11.1s, stall: i2c1, for: 0.1s}
    always: ["not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 3s)"]
    eventually: [base.speed < 0 and sim.speed == 0 and sim.collisions > 0]

  - name: does not speed up as it creeps when an encoder dies
    for: 4s
    seeds: 20
    world: {start: {x: 1.5m, y: 1.3m}, battery: 8.7V, wheels: {left: {drag: 0%}}}
    steps:
      - {at: 0s, arm: true}
      - {at: 2.5s, unplug: left_wheel, expect: sim.speed > 0.1m/s}
      - {at: 3.5s, expect: not armed}
    always: [sim.speed < 0.17m/s]

  - name: does not take a stray first sample for the dock
    for: 5s
    seeds: 20
    world: {start: {x: 1.39m, y: 2.41m, heading: 71deg}}
    steps:
      - {at: 0s, arm: true, glitch: {dock.pressed: true}}
    always: [lost]

  - name: counts as lost if a wheel misses counts while the gyro is out
    for: 15s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 4.74s, stall: i2c1, for: 1.5s}
      - {at: 4.8s, unplug: left_wheel, for: 0.5s}
      - {at: 7s, stop: true}
      - {at: 7.1s, arm: true, expect: lost}
    always: [sim.impact < 20cm/s]

  - name: hits nothing hard, whatever happens
    for: 40s
    seeds: 20
    explore: all
    steps:
      - {at: 0s, arm: true}
    always:
      - sim.impact < 20cm/s
      - not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 3s)    # it never pushes on against something
      - robot.resting or not in_mode(charging)
