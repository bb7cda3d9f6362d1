robot: ../configs/rover.yaml
world: rover.world.yaml

scenarios:
  - name: does nothing until the button is pressed
    for: 3s
    seeds: 20
    steps:
      - {at: 2s, expect: sim.travelled == 0 and not lamp.on}
      - {at: 2.1s, press: go}
      - {at: 3s, expect: lamp.on and sim.speed > 0.25m/s}

  - name: explores the room and never gets stuck
    for: 90s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 90s, expect: sim.travelled > 15m}
    always:
      - not held(abs(sim.speed) < 2cm/s, 5s)

  - name: turns before it reaches a wall
    for: 11s
    seeds: 20
    world: {boxes: [], walls: [], start: {x: 1.5m, y: 1.5m}}
    steps:
      - {at: 0s, arm: true}
    always: [sim.collisions == 0]
    eventually: [running(avoid), abs(sim.heading) > 45deg]

  - name: backs away from what the sonar cannot see
    for: 3.5s
    seeds: 20
    world: {start: {x: 3.5m, y: 1m}}
    steps:
      - {at: 0s, force: {front.distance: 4m}, arm: true}
    always: [sim.collisions <= 1]
    eventually: [sim.collisions == 1 and sim.speed < -0.15m/s, abs(sim.heading) > 55deg]

  - name: stands still while the sonar is dead, and then goes on
    for: 5s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 1s, unplug: front}
      - {at: 2s, expect: armed and sim.speed == 0}
      - {at: 3s, plug: front}
      - {at: 5s, expect: sim.speed > 0.25m/s}

  - name: a cut emergency-stop wire stops it for good
    for: 3s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 1s, unplug: estop, expect: not armed and left.power == 0 and right.power == 0}
      - {at: 1.5s, plug: estop}
      - {at: 3s, expect: not armed and sim.speed == 0}

  - name: pauses and resumes
    for: 4s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 1s, send: pause}
      - {at: 2s, expect: in_mode(paused) and sim.speed == 0}
      - {at: 2.5s, send: resume, set: {cruise: 0.2m/s}}
      - {at: 4s, expect: abs(sim.speed - 0.2m/s) < 1cm/s}

  - name: rests when the battery is flat
    for: 12s
    seeds: 20
    world: {battery: 6.4V}
    steps:
      - {at: 0s, arm: true}
      - {at: 9s, expect: in_mode(wander)}
      - {at: 12s, expect: in_mode(resting) and sim.speed == 0 and logged('resting')}

  - name: does not clip the chair at speed after a stop
    for: 54s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 46s, stop: true}
      - {at: 46.2s, arm: true}
    always: [sim.impact < 20cm/s]

  - name: creeps past a corner that has left its beam, even after a pause
    for: 10s
    seeds: 20
    world: {start: {x: 1.4m, y: 0.69m}}    # the end of the partition is 9 cm to the side of its path
    steps:
      - {at: 0s, arm: true}
      - {when: sim.x > 1.9m, send: pause}
      - {at: 6s, send: resume}
    always: [sim.impact < 20cm/s]
    eventually: [sim.collisions == 1]

  - name: obeys a driver, but not into a wall, and rests when the link is lost
    for: 14s
    seeds: 20
    world: {boxes: [], walls: [], start: {x: 3m, y: 1.5m}}
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, hold: {phone.left_y: 100%}}
      - {at: 5s, expect: [limits.wall_ahead, sim.speed == 0]}
      - {at: 5.1s, hold: {phone.left_y: -50%, phone.right_x: 50%}}
      - {at: 6s, unplug: phone, expect: [sim.speed < -0.1m/s, sim.heading > 20deg]}
      - {at: 6.27s, expect: [base.speed == 0, base.turn == 0]}
      - {at: 11.9s, expect: [in_mode(by_hand), sim.speed == 0]}
      - {at: 12s, stop: true}
      - {at: 12.5s, arm: true}
      - {at: 14s, expect: in_mode(wander)}
    always: [sim.collisions == 0]

  - name: reverses gently, even for a driver
    for: 5s
    seeds: 20
    world: {start: {x: 0.6m, y: 1m}}
    steps:
      - {at: 0s, arm: true, hold: {phone.left_y: -100%}}
    always: [sim.impact < 20cm/s]
    eventually: [sim.collisions == 1]

  - name: does not let a driver run the battery flat
    for: 12s
    seeds: 20
    world: {battery: 6.4V}
    steps:
      - {at: 0s, arm: true, hold: {phone.right_x: 50%}}
      - {at: 9s, expect: [in_mode(by_hand), base.turn > 0]}
      - {at: 12s, expect: not armed}

  - name: hits nothing hard and rests when it should, whatever happens
    for: 60s
    seeds: 20
    # Not start or wheels: put down beside a corner, or veering into one, it never has it in its beam.
    explore: [unplug, stall, glitch, press, send, stop, battery]
    steps:
      - {at: 0s, arm: true}
    always:
      - sim.impact < 20cm/s or age(phone.left_y) < 1h    # once someone has driven, it may be anywhere
      - not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s and not in_mode(by_hand), 3s)    # it never pushes on against something
      - robot.resting or armed and (in_mode(wander) or in_mode(by_hand) and known(phone.left_y))
      - base.speed <= 0 or front.distance >= 10cm

  - name: with a lower cruise it only bumps into the corner that a weak wheel curves it to
    for: 30s
    seeds: 20
    world: {wheels: {left: {drag: 11%, slip: 1%}, right: {slip: 1%}}}
    steps:
      - {at: 0s, set: {cruise: 0.18m/s}, arm: true}
    always: [sim.impact < 20cm/s]

  - name: with a lower cruise it hits nothing hard, wherever it starts, however it veers and whoever drives
    for: 20s
    seeds: 20
    explore: all
    steps:
      - {at: 0s, set: {cruise: 0.18m/s}, arm: true}
    always: [sim.impact < 20cm/s]
