# A robot that knows where it is: encoders hold its wheels to their speed, a gyro
# keeps its heading, and it charges itself. Start tickd with the robot on its dock.
version: 1
name: patrol
rate: 50Hz
include: [../behaviours/rounds.yaml, ../behaviours/bearings.yaml]

devices:
  battery: {type: ina219}
  # An optocoupler across the charging contacts.
  dock: {type: button, pin: GPIO4, senses: dock}
  left: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6, standby: GPIO16}
  right: {type: motor, bridge: tb6612, pwm: GPIO13, in1: GPIO20, in2: GPIO21, standby: GPIO16, invert: true}
  # 3 pulses a turn of the motor, 4 edges a pulse, and a gearbox of 30 to 1.
  left_wheel: {type: encoder, a: GPIO17, b: GPIO27, counts: 360, diameter: 65mm}
  right_wheel: {type: encoder, a: GPIO22, b: GPIO25, counts: 360, diameter: 65mm, invert: true}
  imu: {type: mpu6050}
  base:
    type: differential
    left: left
    right: right
    left_encoder: left_wheel
    right_encoder: right_wheel
    gyro: imu
    track: 14cm
    top_speed: 0.6m/s
    breakaway: 25%    # so that a wheel whose encoder has died only creeps
    acceleration: 1m/s2
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
  go: {type: button, pin: GPIO19}
  estop: {type: button, pin: GPIO26, normally: closed}

signals:
  # Its places are measured from the dock, so they mean nothing until it has been there, nor after a miscount.
  at_home: in_mode(charging) and held(dock.pressed, 200ms)    # its very first sample may be a stray one
  lost: last(miscounted, miscounted or at_home) otherwise true

safety:
  arm_when: go.clicked
  stop_when:
    estop: estop.pressed
    stuck: pushing and (lost or in_mode(docking))
  limits:
    # It waits for whatever is in its way, except the dock.
    way_blocked:
      when: front.distance < 15cm and not in_mode(docking)
      max: {base.speed: 0}
    off_the_map:
      when: lost
      min: {base.speed: -0.18m/s}
      max: {base.speed: 0.15m/s}
