# A two-wheeled rover: two motors on a TB6612 bridge, a sonar, a bumper and a
# battery monitor. This file is its hardware and what keeps it safe; what it
# does is in the files that it includes.
version: 1
name: rover
rate: 100Hz
include: [../behaviours/wander.yaml, ../behaviours/by-hand.yaml]

devices:
  left: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6, standby: GPIO16}
  right: {type: motor, bridge: tb6612, pwm: GPIO13, in1: GPIO20, in2: GPIO21, standby: GPIO16, invert: true}
  base:
    type: differential
    left: left
    right: right
    track: 14cm          # from one wheel to the other
    top_speed: 0.5m/s    # at full power: time it over a metre
    acceleration: 1m/s2
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
  bumper: {type: button, pin: GPIO17, senses: contact}
  go: {type: button, pin: GPIO27}
  # Normally closed, so that a cut wire stops the robot too.
  estop: {type: button, pin: GPIO26, normally: closed}
  battery: {type: ina219}
  lamp: {type: indicator, pin: GPIO22, follows: armed}

safety:
  arm_when: go.clicked
  stop_when:
    estop: estop.pressed
  limits:
    # Whatever the behaviour asks for, it cannot drive into a wall. It can still back away.
    wall_ahead:
      when: front.distance < 10cm
      max: {base.speed: 0}
    nothing_looks_behind:
      min: {base.speed: -0.18m/s}
