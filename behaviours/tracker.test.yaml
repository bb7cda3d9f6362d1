robot: ../configs/tracker.yaml
world: tracker.world.yaml

scenarios:
  - name: follows the cat, parks while it naps, and finds it again
    for: 52s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 3s, every: 100ms, until: 16s, expect: sim.off_target < 15deg}
      - {at: 44s, every: 100ms, expect: sim.off_target < 15deg}
    eventually:
      - in_mode(parked) and abs(sim.gaze - 90deg) < 1deg

  - name: settles without hunting, even with a slow camera
    for: 10s
    seeds: 20
    world:
      camera: {feeds: camera, pan: pan, tilt: tilt, latency: 250ms}
      target: {points: [{x: 1.2m, y: 2m, z: 50cm}]}
    steps:
      - {at: 0s, arm: true}
      - {at: 6s, every: 100ms, expect: sim.off_target < 1deg}

  - name: asks for a picture and waits for the reply
    for: 18s
    seeds: 20
    world:
      target: {points: [{x: 2m, y: 2m}]}
    steps:
      - {at: 0s, arm: true}
      # Messages of our own take the place of the simulated camera's.
      - {at: 0s, every: 100ms, feed: {camera: {x: 0%, y: 0%, seen: true}}}
      - {at: 1.5s, expect: running(await_reply) and count(event(take_picture)) == 1}
      - {at: 2s, send: picture_taken, expect: not running(await_reply)}
      - {at: 11s, expect: count(event(take_picture)) == 1 and not logged('nothing sent')}
      - {at: 15s, expect: count(event(take_picture)) == 2 and logged('nothing sent')}

  - name: holds for a minute while the camera is dead, and resumes without a jump
    for: 70s
    seeds: 20
    world:
      target: {points: [{x: 2.6m, y: 2.5m}]}
    steps:
      - {at: 0s, arm: true, set: {patience: 2min}}
      - {at: 0.5s, unplug: camera, expect: in_mode(tracking)}
      - {at: 1.2s, every: 100ms, until: 61s, expect: rate(sim.gaze) == 0 and pan_rate == 0}
      - {at: 61s, plug: camera}
      - {at: 61s, every: 20ms, expect: abs(rate(pan.angle)) < 30deg/s and sim.off_target < 10deg}
      - {at: 70s, expect: sim.off_target < 1deg}

  - name: does not wind up on the error of a target that it has lost
    for: 63s
    seeds: 20
    steps:
      - {at: 0s, arm: true, set: {patience: 2min}}
      - {at: 0s, every: 100ms, feed: {camera: {x: 40% if time < 61s else 0%, y: 0%, seen: time < 1s or time > 61s}}}
      - {at: 1.5s, every: 20ms, expect: rate(sim.gaze) == 0 and sim.gaze > 110deg and in_mode(tracking)}

  - name: without a camera it sweeps, parks, and tries again later
    for: 40s
    seeds: 20
    steps:
      - {at: 0s, arm: true, unplug: camera}
      - {at: 8s, expect: in_mode(parked) and abs(sim.gaze - 90deg) < 1deg}
    eventually: [sim.gaze > 155deg, sim.gaze < 25deg, time > 30s and in_mode(sweeping)]

  - name: looks again when the camera comes back, since it swept without seeing
    for: 14s
    seeds: 20
    world:
      target: {points: [{x: 0.5m, y: 1.2m}]}    # too far to the side to be seen from where it parks
    steps:
      - {at: 0s, arm: true, unplug: camera, for: 9s}
      - {at: 8.9s, expect: in_mode(parked)}
      - {at: 14s, expect: in_mode(tracking)}

  - name: goes on after the servo board browns out, but stops if its bus sticks
    for: 12s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 4s, unplug: hat}
      - {at: 4.02s, plug: hat}
      - {at: 8s, expect: armed and sim.off_target < 15deg}
      - {at: 9s, stall: hat}
      - {at: 9.3s, expect: not armed}
      - {at: 10s, unstall: hat}
      - {at: 9.3s, every: 100ms, expect: rate(sim.gaze) == 0}

  - name: turns gently and takes no burst of pictures, whatever happens
    for: 30s
    seeds: 20
    explore: all
    steps:
      - {at: 0s, arm: true}
    always:
      - (abs(pan.angle) <= 80deg and abs(rate(pan.angle)) < 121deg/s) otherwise true
      - count(event(take_picture), 5s) <= 1 or time < 5s    # a new arm starts afresh
      - not event(take_picture) or sim.off_target < 15deg
