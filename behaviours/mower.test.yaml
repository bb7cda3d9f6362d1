robot: ../configs/mower.yaml
world: mower.world.yaml

scenarios:
  - name: starts at ten, mows the lawn without falling off it, and only once a day
    for: 46s
    seeds: 20
    steps:
      - {at: 0s, arm: true}
      - {at: 1s, expect: in_mode(parked)}
      - {at: 45s, expect: "in_mode(parked) and sim.docked and mown_on == 1 and sim.covered > 65%"}
      - {at: 45.5s, send: mow}
      - {at: 46s, expect: in_mode(leaving)}
    always:
      - not sim.fallen and sim.collisions == 0
      - not blade.on or sim.x > 1.15m    # never near the dock
    eventually: [running(back_away)]

  - name: goes home in the rain with its blade still, and goes on once the grass is dry
    for: 33s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true, set: {drying: 3s}}
      - {at: 15.9s, expect: blade.on and next_y == stripe}
      - {at: 16s, hold: {rain: true}}
      - {at: 22s, hold: {rain: false}}
      - {at: 24.9s, expect: in_mode(parked)}
      # It is in the second lane, too soon to have mown the first again.
      - {at: 33s, expect: blade.on and abs(sim.y - 1.29m) < 5cm and sim.x > 1.5m}
    always:
      - not (blade.on and held(rain.pressed, 40ms))
      - not sim.fallen

  - name: warns for two seconds before the blade starts, and again after its sonar was silent
    for: 10s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0.1s, hold: {go: true}}
      - {at: 5s, unplug: front, expect: blade.on}
      - {at: 5.5s, expect: not blade.on}
      - {at: 6s, plug: front}
      - {at: 8s, expect: beeper.on and not blade.on and sim.speed == 0}
      - {at: 10s, expect: blade.on}
    always: ["not rose(blade.on) or held(beeper.on, 2s)"]

  - name: stops its blade for whatever is ahead, and gives up if that stays
    for: 19s
    seeds: 20
    world: {clock: "2026-06-01 12:00", boxes: [{x: 2.2m, y: 0.85m, width: 20cm, depth: 20cm}]}
    steps:
      - {at: 0s, arm: true}
      - {at: 9s, expect: running(give_way) and not blade.on}
      - {at: 19s, expect: not armed}
    always: [sim.collisions == 0 and not (blade.on and sim.x > 1.72m)]

  - name: stops when it is lifted, and will not mow where it is put down
    for: 6s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 3.9s, expect: blade.on}
      - {at: 4s, press: lift, expect: not blade.on and not armed}
      - {at: 5s, arm: true}
      - {at: 6s, expect: not armed and count(in_mode(returning)) == 0 and sim.speed == 0}

  - name: stops when it tips, and after a new arm drives home first
    for: 10s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 4s, force: {imu.tilt: 30deg}, expect: blade.on}
      - {at: 4.3s, unforce: imu.tilt, expect: not armed}
      - {at: 5s, arm: true}
    eventually: [count(in_mode(returning)) == 1 and count(blade.on) == 1 and sim.docked]

  - name: gives up when an edge sensor is cut off
    for: 7s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 5.5s, unplug: left_edge, expect: sim.speed > 0.2m/s}
      - {at: 6.7s, expect: not armed}
    always: [not sim.fallen]

  - name: stays at home while it does not know the time, and when it is pulled off the dock
    for: 3s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, force: {clock.hour: unknown}, arm: true}
      - {at: 1.9s, expect: in_mode(parked)}
      - {at: 2s, unplug: dock}
      - {at: 3s, expect: not armed}
    always: [not blade.on and sim.travelled == 0]

  - name: goes home on a low battery, and gives up after three tries at a dock that does not answer
    for: 22s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 3s, force: {battery.voltage: 6.9V}, unplug: dock}
      - {at: 22s, expect: not armed}
    always: [not sim.fallen]
    eventually: [count(running(try_again)) == 2]

  - name: gives up when its wheels count no progress, and then no longer trusts its pose
    for: 3s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 0.8s, force: {left_wheel.distance: -15cm, right_wheel.distance: -15cm}}
      - {at: 2.2s, expect: not armed}
      - {at: 2.5s, arm: true}
      - {at: 2.6s, expect: not armed and lost}
    always: [not blade.on, not in_mode(returning)]

  - name: gives up when its way home is blocked
    for: 16s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 10s, stop: true, force: {front.distance: 10cm}}
      - {at: 10.5s, arm: true}
      - {at: 16s, expect: not armed}
    eventually: [in_mode(returning)]

  - name: gives up when they count none while it mows
    for: 7s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 5.4s, expect: blade.on}
      - {at: 5.5s, force: {left_wheel.distance: 0m, right_wheel.distance: 0m}}
      - {at: 7s, expect: not armed and not blade.on}

  - name: stops its blade for every passer-by, and warns again each time
    for: 36s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true, set: {cruise: 0.55m/s}}
      - {at: 1.9s, every: 3s, force: {front.distance: 20cm}}
      - {at: 2.1s, every: 3s, unforce: front.distance, expect: not blade.on}
    always:
      - not rose(blade.on) or held(beeper.on, 2s)
      - not sim.fallen
    eventually: [count(blade.on) == 11]

  - name: a puddle that looks like a drop does not cost it the stripe back
    for: 20s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 7.8s, press: left_edge}    # as it turns round
      - {at: 13s, press: right_edge}    # on the way back
    eventually: [count(running(back_away)) >= 2 and sim.x < 1.35m and abs(sim.y - 1.07m) < 5cm]

  - name: nor does one between two lanes cost it the next lane
    for: 22s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 13.2s, press: left_edge}
    eventually: [running(back_away), sim.x > 2.2m and abs(sim.y - 1.29m) < 5cm]

  - name: stops for a cut wire, and cannot be armed until it is mended
    for: 4s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    steps:
      - {at: 0s, arm: true}
      - {at: 2.9s, expect: blade.on}
      - {at: 3s, unplug: bumper, expect: not blade.on}
      - {at: 3.5s, arm: true}
      - {at: 4s, expect: not armed}

  - name: stops mowing at five
    for: 5s
    seeds: 20
    world: {clock: "2026-06-01 16:59:55"}
    steps:
      - {at: 0s, arm: true}
      - {at: 3s, expect: blade.on}
      - {at: 5s, expect: not blade.on and clock.hour == 17}

  - name: does not take one stray sample for the dock
    for: 10s
    seeds: 20
    world: {clock: "2026-06-01 16:59:56"}
    steps:
      - {at: 0s, arm: true}
      - {when: in_mode(docking), glitch: {dock.pressed: true}}
      - {at: 10s, expect: in_mode(parked) and sim.docked}

  - name: does not take a stray first sample for the dock
    for: 5s
    seeds: 20
    world: {start: {x: 1.5m, y: 1.2m}}
    steps:
      - {at: 0s, arm: true, glitch: {dock.pressed: true}}
    always: [lost]

  - name: keeps the rules for its blade and stays on the lawn, whatever happens
    for: 30s
    seeds: 20
    world: {clock: "2026-06-01 12:00"}
    explore: all
    steps:
      - {at: 0s, arm: true}
    always:
      - not blade.on or armed and in_mode(mowing) and not (lift.pressed or estop.pressed or way_blocked)
      - not (rose(blade.on) and held(not held(beeper.on, 2s), 20ms))    # the warning may end in the same tick
      - not (blade.on and held(rain.pressed, 40ms))
      - not sim.fallen
