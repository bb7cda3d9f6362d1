# Leaves a dock and comes back to it. The dock is at x = 0 and y = 0, and x leads away from it.
# It needs the buttons dock and bumper, and the devices that bearings.yaml names.
include: [bearings.yaml]

signals:
  # One stray sample must not pass for the dock, which resets its pose.
  docked: median(1 if dock.pressed else 0, 3) == 1
  # When tickd has only just started, that median has one sample to go by.
  awake: held(known(dock.pressed), 100ms)

trees:
  back_out:
    sequence:
      # The dock has straightened it, so this clears what odometry has got wrong.
      - set: {base.x: 0m, base.y: 0m, base.heading: 180deg}
      - move: {distance: -40cm, speed: 0.25m/s}

  drive_in:
    until: docked
    attempts: 3
    recover: {name: try_again, move: {distance: -35cm, speed: 0.25m/s}}
    # To get to the end without touching the contacts is to have missed.
    force_failure:
      when: not (pushing or bumper.pressed)
      sequence:
        - go_to: {x: 30cm, y: 0m, speed: 0.25m/s, within: 2cm}
        - go_to: {x: -5cm, y: 0m, speed: 0.15m/s, within: 1cm}
