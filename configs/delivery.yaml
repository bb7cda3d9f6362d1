# Carries the post round an office in a locked box. Start tickd with the robot on its dock.
#   tickd send deliver to=lab            gives it an order
#   tickd serve hand_over -- sleep 2     stands in for your program, which might check a badge
version: 1
name: delivery
rate: 50Hz
include: [../behaviours/errands.yaml]

devices:
  left: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6, standby: GPIO16}
  right: {type: motor, bridge: tb6612, pwm: GPIO13, in1: GPIO20, in2: GPIO21, standby: GPIO16, invert: true}
  left_wheel: {type: encoder, a: GPIO17, b: GPIO27, counts: 600, diameter: 9cm}
  right_wheel: {type: encoder, a: GPIO22, b: GPIO25, counts: 600, diameter: 9cm, invert: true}
  imu: {type: mpu6050}
  base:
    type: differential
    left: left
    right: right
    left_encoder: left_wheel
    right_encoder: right_wheel
    gyro: imu
    track: 20cm
    radius: 12cm
    top_speed: 0.7m/s
    breakaway: 20%    # so that a wheel whose encoder has died only creeps
    acceleration: 1m/s2
  # A magnet that holds the lid shut, on a MOSFET with a flyback diode. A silent sonar must not open it.
  lock: {type: output, pin: GPIO18, blind: hold}
  beeper: {type: indicator, pin: GPIO10}
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
  bumper: {type: button, pin: GPIO8, senses: contact}
  dock: {type: button, pin: GPIO4, senses: dock}    # an optocoupler across the charging contacts
  go: {type: button, pin: GPIO19}                   # it arms the robot, and says "I have my post"
  estop: {type: button, pin: GPIO26, normally: closed}
  battery: {type: ina219}

safety:
  arm_when: go.clicked
  stop_when:
    estop: estop.pressed
  limits:
    way_blocked:
      when: front.distance < 15cm and not in_mode(docking)
      max: {base.speed: 0}
    near_things:
      when: passing
      max: {base.speed: 0.18m/s}
    nothing_looks_behind:
      min: {base.speed: -0.18m/s}
    off_the_map:
      when: lost
      min: {base.speed: -0.15m/s}
      max: {base.speed: 0.15m/s}
