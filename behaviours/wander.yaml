# Wanders about, turns away from walls, and rests when the battery is low.
# It needs a base, a range finder called front, a bumper and a battery monitor.

params:
  cruise: 0.3m/s    # it can hit a corner beside its sonar's beam at this speed; at 0.18m/s it only bumps gently
  creep: 0.15m/s    # near things

signals:
  # The median ignores one stray echo; two thresholds keep it from dithering.
  blocked: below(median(front.distance, 3), 30cm, 45cm)
  # A sonar's beam is narrower than the robot, so it loses sight of a corner before the robot is past it.
  near: median(front.distance, 3) < 50cm or bumper.pressed
  passing: (base.travelled - last(base.travelled, near) < 50cm) otherwise false
  # Motors pull the voltage down for a moment when they start.
  battery_low: held(battery.voltage < 6.6V, 10s)

start: active
modes:
  active:
    start: wander
    modes:
      wander:
        run: {use: roam}
        transitions:
          - {event: pause, to: paused}
      paused:
        transitions:
          - {event: resume, to: wander}
    transitions:
      - {when: battery_low, to: resting}
  resting:
    enter:
      - log: "battery at {battery.voltage}, resting"

trees:
  roam:
    selector:
      - name: escape
        when: bumper.pressed
        interrupts: lower    # go on backing off after the bumper is released
        use: back_off
        with: {distance: 15cm}
      - name: avoid
        when: blocked
        drive: {turn: 120deg/s}
      - name: cruise
        drive: {speed: "min(creep, cruise) if passing else cruise"}

  back_off:
    args: {distance: 10cm}
    sequence:
      - move: {distance: -distance, speed: "min(0.2m/s, cruise)"}
      - turn:
          angle: random(60deg, 150deg)
          speed: 120deg/s
