# Roams about, and turns away from what is in its way.
# It needs a base that turns on the spot, the params creep and spin, and the signals blocked, stuck and pace.

safety:
  limits:
    # Whatever the robot is doing, it does not drive on into something. It can still back away.
    obstacle: {when: blocked, max: {base.speed: 0}}

trees:
  roam:
    sequence:
      - {name: cruise, use: go_ahead, until: blocked or stuck}
      - {name: back_off, move: {distance: -8cm, speed: creep}}    # nothing looks behind
      - name: turn_away
        turn: {angle: "random(60deg, 150deg)", speed: spin}
      - {name: find_a_way, drive: {turn: spin}, until: not blocked}

  # Sensors miss what is beside it, and cannot always tell that it is stuck. So it goes only a little way between looks.
  go_ahead:
    repeat: 4
    sequence:
      - {name: stride, drive: {speed: pace}, for: 2.7s}
      - {name: look_left, turn: {angle: 30deg, speed: spin}}
      - {name: look_right, turn: {angle: -60deg, speed: spin}}
      - {name: look_ahead, turn: {angle: 30deg, speed: spin}}
