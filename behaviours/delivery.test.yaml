robot: ../configs/delivery.yaml
world: delivery.world.yaml

scenarios:
  - name: delivers two orders in turn, and docks
    for: 44s
    seeds: 20
    steps:
      - {at: 0s, press: go, answer: {hand_over: {after: 1s}}}
      - {at: 0.5s, send: [{deliver: {to: kitchen}}, {deliver: {to: office}}]}
      - {at: 44s, expect: sim.docked and visits == 2 and not lock.on}
    always:
      - sim.collisions == 0
      - lock.on or abs(sim.speed) < 0.1m/s or in_mode(waiting)
    eventually:
      - in_mode(open) and visits == 1 and abs(sim.x - 2m) < 10cm and abs(sim.y - 0.5m) < 10cm
      - in_mode(open) and visits == 2 and abs(sim.x - 1.2m) < 10cm and abs(sim.y - 1.9m) < 10cm

  - name: calls at every room by itself, and keeps its lid shut if no program answers
    for: 45s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 3s, expect: queued(deliver) == 3}
      - {at: 45s, expect: logged('nobody took the post in the lab') and visits == 0}
    always: [sim.collisions == 0, lock.on or sim.docked]

  - name: a cancel ends the call, and a new order turns it round on its way home
    for: 24s
    seeds: 20
    steps:
      - {at: 0s, arm: true, answer: {hand_over: {after: forever}}}
      - {at: 0.5s, send: {deliver: {to: office}}}
      - {at: 11s, expect: calling(hand_over)}
      - {at: 11.5s, send: cancel, answer: {hand_over: {after: 0s}}}
      - {at: 12s, send: {deliver: {to: office}}, expect: not calling(hand_over) and lock.on}
      - {at: 17s, every: 1s, press: go}
    eventually: [visits == 1 and fell(in_mode(open)) and go.pressed]

  - name: keeps its lid shut while the sonar is silent, and drops its orders in a stop
    for: 5s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, send: [{deliver: {to: lab}}, {deliver: {to: office}}]}
      - {at: 3s, unplug: front}
      - {at: 4.5s, expect: lock.on and sim.speed == 0 and queued(deliver) == 1}
      - {at: 5s, press: estop, expect: not lock.on and queued(deliver) == 0}

  - name: asks its way past a closed door, and then gives that order up
    for: 20s
    seeds: 20
    world: {walls: [{from: {x: 0.8m, y: 1.6m}, to: {x: 1.6m, y: 1.6m}}]}
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, send: {deliver: {to: office}}}
      - {at: 20s, expect: sim.docked and visits == 0}
    always: [sim.collisions == 0]
    eventually: [count(running(excuse_me)) == 2 and logged('could not reach the office')]

  - name: keeps its orders until the battery is charged
    for: 6s
    seeds: 20
    world: {battery: 7V, battery_speedup: 500}
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, send: {deliver: {to: lab}}}
      - {at: 2s, expect: sim.docked and queued(deliver) == 1}
      - {at: 6s, expect: not sim.docked}

  - name: makes no more of a round than its queue has room for
    for: 3s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 2.14s, send: [{deliver: {to: lab}}, {deliver: {to: lab}}, {deliver: {to: lab}}]}
      - {at: 3s, expect: in_mode(leaving) and queued(deliver) == 5}

  - name: gives up after three tries at a dock that does not answer
    for: 24s
    seeds: 20
    steps:
      - {at: 0s, unplug: dock}
      - {at: 0.1s, arm: true}
      - {at: 24s, expect: not armed and not lock.on}
    eventually: [count(running(try_again)) == 2]

  - name: gives up when its wheels count no progress from the dock, and then no longer trusts its pose
    for: 10s
    seeds: 20
    steps:
      - {at: 0s, arm: true, send: {deliver: {to: lab}}}
      - {at: 1s, force: {left_wheel.distance: -20cm, right_wheel.distance: -20cm}}
      - {at: 2.5s, expect: not armed}
      - {at: 3s, arm: true}
      - {at: 10s, expect: not armed and sim.speed == 0}
    eventually: [lost and in_mode(docking)]

  - name: gives up when its way back is blocked
    for: 15s
    seeds: 20
    steps:
      - {at: 0s, arm: true, send: {deliver: {to: lab}}}
      - {at: 6s, stop: true}
      - {at: 7s, arm: true, force: {front.distance: 10cm}}
      - {at: 15s, expect: not armed and sim.speed == 0}
    eventually: [in_mode(returning)]

  - name: started away from its dock, it creeps, looks for it, and gives up
    for: 25s
    seeds: 20
    world: {start: {x: 0.97m, y: 1.55m, heading: -178deg}}
    steps:
      - {at: 0s, arm: true}
      - {at: 25s, expect: not armed}
    always: [sim.impact < 20cm/s, abs(sim.speed) < 20cm/s]

  - name: does not push on against a wall while it docks
    for: 6s
    seeds: 20
    world: {start: {x: 3.07m, y: 1.2m, heading: 0deg}}
    steps:
      - {at: 0s, arm: true}
    always: ["not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 1.5s)"]
    eventually: [sim.collisions == 1 and running(try_again)]

  - name: still makes its first round soon if the dock is slow to answer
    for: 4s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 0s, unplug: dock, for: 1s}
    eventually: [in_mode(planning)]

  - name: does not take one stray sample for the dock
    for: 12s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 0.5s, send: {deliver: {to: office}}}
      - {when: in_mode(travelling), after: 1s, send: cancel}
      - {when: in_mode(docking), glitch: {dock.pressed: true}}
    always: [not rose(in_mode(waiting)) or sim.docked]
    eventually: [count(in_mode(docking)) == 1 and in_mode(waiting)]

  - name: keeps its lid shut on the way, whatever happens
    for: 30s
    seeds: 20
    explore: all
    steps:
      - {at: 0s, arm: true, answer: {hand_over: {after: 1s}}}
    always:
      - lock.on or base.speed == 0
      - not in_mode(open) or robot.resting

  - name: finds the doors though its wheels slip unequally
    for: 30s
    seeds: 20
    world: {wheels: {left: {drag: 9%, slip: 8%}, right: {drag: 15%, slip: 10%}}}
    steps:
      - {at: 0s, arm: true, answer: {hand_over: {after: 1s}}}
      - {at: 30s, expect: visits >= 2}
    always: [sim.collisions == 0]

  - name: backs away from what only its bumper can find, and then creeps
    for: 12s
    seeds: 20
    world: {boxes: [{x: 1.2m, y: 1.68m, width: 10cm, depth: 10cm}]}
    steps:
      - {at: 0s, arm: true, force: {front.distance: 4m}, send: {deliver: {to: office}}}
      - {when: bumper.pressed, after: 1s, expect: lost and running(excuse_me)}
    always: ["not held(base.speed > 0 and bumper.pressed, 100ms)", not lost or base.speed <= 0.15m/s]
    eventually: [bumper.pressed]

  - name: creeps once a wheel has missed counts
    for: 8s
    seeds: 20
    steps:
      - {at: 0s, arm: true, send: {deliver: {to: lab}}}
      - {when: sim.speed > 0.4m/s, unplug: left_wheel, for: 300ms}
      - {at: 8s, expect: armed and lost and sim.speed < 0.2m/s}

  - name: stops for a dead encoder, though it steers against the swerve
    for: 29s
    seeds: 20
    world: {lag: 0.2s, start: {x: 1.01m, y: 1.56m, heading: -115deg}}
    steps:
      - {at: 0s, arm: true}
      - {at: 11s, stop: true}
      - {at: 13s, arm: true}
      - {at: 27.1s, unplug: left_wheel, expect: armed}
      - {at: 28.5s, expect: not armed}

  - name: stops for a dead encoder whose wheel is steered to stay slow
    for: 5s
    seeds: 20
    world: {start: {x: 0.15m, y: 1.83m, heading: 82deg}}
    steps:
      - {at: 0s, arm: true}
      - {at: 3.02s, unplug: left_wheel, expect: armed}
      - {at: 4s, expect: not armed}

  - name: does not let stray echoes hide that it is pushing as it docks
    for: 28s
    seeds: 20
    steps:
      - {at: 0s, arm: true, answer: {hand_over: {after: 1s}}}
      - {at: 6s, send: cancel}
      - {at: 16s, glitch: {imu.heading: -46.8deg}}
      - {at: 16.5s, stop: true}
      - {at: 18.5s, arm: true}
      - {at: 22.5s, every: 500ms, glitch: {front.distance: 1.254m}}
    always: ["not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 3s)"]
    eventually: [sim.collisions > 0]

  - name: does not speed up as it creeps when an encoder dies
    for: 8s
    seeds: 20
    steps:
      - {at: 0s, arm: true, send: {deliver: {to: lab}}, force: {front.distance: 60cm}}
      - {when: sim.speed > 0.16m/s, unplug: left_wheel}
      - {at: 8s, expect: not armed}
    always: [sim.speed < 0.2m/s]

  - name: does not reverse against a wall for long when it looks for its dock
    for: 25s
    seeds: 20
    world: {start: {x: 0.14m, y: 0.3m, heading: 170deg}}
    steps:
      - {at: 0s, arm: true}
    always: ["not held(base.speed < -5cm/s, 3s)"]
    eventually: [running(try_again)]

  - name: does not take a stray first sample for the dock
    for: 5s
    seeds: 20
    world: {start: {x: 1.5m, y: 1.2m}}
    steps:
      - {at: 0s, arm: true, glitch: {dock.pressed: true}}
    always: [lost]

  - name: does not push on into its dock when its heading is wrong
    for: 24s
    seeds: 20
    steps:
      - {at: 0s, arm: true, answer: {hand_over: {after: 1s}}}
      - {at: 4.6s, stall: i2c1, for: 1s}
      - {at: 5.6s, glitch: {imu.heading: 180deg}}
    always: ["not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 3s)"]

  - name: hits nothing hard, whatever happens
    for: 40s
    seeds: 20
    explore: all
    steps:
      - {at: 0s, arm: true, answer: {hand_over: {after: 1s}}}
    always:
      - sim.impact < 20cm/s
      - not held(abs(base.speed) > 5cm/s and abs(sim.speed) < 1cm/s, 3s)    # it never pushes on against something
