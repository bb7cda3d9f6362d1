# Keeps a two-wheeled robot upright, and roams. `tickd send stay` has it stand, and `tickd send roam` go on.
# It needs a base, an imu, encoders called left_wheel and right_wheel, and a range finder called front.

params:
  upright: 0deg    # what imu.pitch reads at the point of balance
  tilt_kp: 5
  tilt_ki: 25
  tilt_kd: 0.18
  speed_kp: 0.2
  speed_ki: 0.12
  cruise: 0.12m/s    # slow, since its sonar misses corners at its side
  spin: 90deg/s

signals:
  # The medians keep one stray sample from kicking the wheels.
  pitch: median(imu.pitch, 3) - upright
  tipping: median(imu.pitch_rate, 3)
  speed: lowpass((left_wheel.speed + right_wheel.speed) / 2, 50ms)
  wanted: lowpass(cruise if in_mode(driving) else 0, 400ms)
  # To speed up, it must lean forward. This PID says how far.
  lean: {pid: wanted - speed, kp: speed_kp, ki: speed_ki, limit: 12deg}
  # This one drives the wheels towards the side that it is falling to.
  wheels: {pid: pitch - lean, rate: tipping, kp: tilt_kp, ki: tilt_ki, kd: tilt_kd, limit: 1.2m/s}
  # A blind tick would rest the wheels, and drop the robot. So it must do without the range finder.
  clear: above(front.distance, 90cm, 60cm) otherwise false

start: balancing
modes:
  balancing:
    hold: {base.speed: wheels}
    start: roaming
    modes:
      staying:
        transitions: [{event: roam, to: roaming}]
      roaming:
        start: steadying
        transitions: [{event: stay, to: staying}]
        modes:
          steadying:
            transitions:
              - {after: 2s, when: clear, to: driving}
              - {after: 1s, when: known(front.distance) and not clear, to: turning}
          driving:
            transitions: [{when: not clear, to: steadying}]
          turning:
            hold: {base.turn: spin}
            transitions:
              - {when: "held(clear, 300ms)", to: driving}
              - {when: not known(front.distance), to: steadying}
