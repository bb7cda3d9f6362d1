# For kits that are narrow enough to start in these places.
- name: gets free, though it turns so that a wall seems to come nearer
  for: 10s
  world:
    start: {x: 0.72m, y: 2.78m, heading: 32deg}
    wheels: {left: {slip: 6%}, right: {drag: 15%, slip: 3%}}
  steps:
    - {at: 0s, arm: true}
  always:
    - not held(base.speed > 5cm/s and abs(sim.speed) < 1cm/s, 3s)
    - not held(abs(sim.speed) < 1cm/s, 6s)    # nor does it only look about and push again

- name: gets free, though its view changes at just its own speed
  for: 10s
  world:
    start: {x: 3.49m, y: 2.87m, heading: 38deg}
    wheels: {left: {drag: 12%, slip: 2%}, right: {drag: 12%, slip: 5%}}
  steps:
    - {at: 0s, arm: true}
  always:
    - not held(base.speed > 5cm/s and abs(sim.speed) < 1cm/s, 3s)
    - not held(abs(sim.speed) < 1cm/s, 6s)    # nor does it only look about and push again
