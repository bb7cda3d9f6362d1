- name: backs away from a corner that is beside the sonar's beam
  for: 5s
  world:
    boxes: [{x: 2m, y: 1.27m, width: 40cm, depth: 40cm}]
    start: {x: 1.55m, y: 1m}
  steps:
    - {at: 0s, arm: true}
  always:
    - sim.impact < 13cm/s
    - not held(base.speed > 0 and sim.speed == 0, 2s)
  eventually: [sim.collisions > 0 or blocked, sim.speed < -5cm/s]

- name: slows down for a corner that has slipped out of the beam
  for: 8s
  world:
    boxes: [{x: 2m, y: 1.285m, width: 40cm, depth: 40cm}]
    start: {x: 0.95m, y: 1m}
  steps:
    - {at: 0s, arm: true}
  always: [sim.impact < 13cm/s]
  eventually: [sim.x > 1.4m]

- name: notices that it is stuck, though one strong wheel keeps it turning
  for: 14s
  world:
    start: {x: 0.57m, y: 2.83m, heading: 36deg}
    wheels: {left: {drag: 14%, slip: 10%}, right: {drag: 14%, slip: 5%}}
  steps:
    - {at: 0s, arm: true}
  always: ["not held(base.speed > 5cm/s and abs(sim.speed) < 1cm/s, 3s)"]

- name: creeps until it is past a corner that was just outside the beam from the start
  for: 14s
  world: {start: {x: 0.24m, y: 1.79m, heading: 63deg}}
  steps:
    - {at: 0s, arm: true}
  always: [sim.impact < 13cm/s]

- name: speeds up on open floor, and does not think that it is stuck
  for: 10s
  steps:
    - {at: 0s, arm: true}
  always: [not stuck otherwise true]
  eventually: [sim.speed > 0.95 * cruise and abs(sim.heading) < 5deg]

# Wheels that differ are left out: they can curve it sideways into something that the beam never saw.
- name: wherever it starts, what it touches it touches gently
  for: 12s
  explore: [start, unplug, stall, glitch, stop, battery]
  steps:
    - {at: 0s, arm: true}
  always: [sim.impact < 13cm/s]

- name: whatever happens, it hits nothing hard
  for: 12s
  explore: all
  steps:
    - {at: 0s, arm: true}
  always: [sim.impact < 20cm/s]
