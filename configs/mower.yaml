# A small lawn mower. This file is its hardware and the rules for its blade, which
# hold whatever the behaviour asks for. Try everything with the blade taken off.
version: 1
name: mower
rate: 50Hz
include: [../behaviours/mowing.yaml]

devices:
  left: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6, standby: GPIO16}
  right: {type: motor, bridge: tb6612, pwm: GPIO13, in1: GPIO20, in2: GPIO21, standby: GPIO16, invert: true}
  left_wheel: {type: encoder, a: GPIO17, b: GPIO27, counts: 600, diameter: 12cm}
  right_wheel: {type: encoder, a: GPIO22, b: GPIO25, counts: 600, diameter: 12cm, invert: true}
  imu: {type: mpu6050}
  base:
    type: differential
    left: left
    right: right
    left_encoder: left_wheel
    right_encoder: right_wheel
    gyro: imu
    track: 24cm
    radius: 15cm
    top_speed: 0.6m/s
    breakaway: 25%    # so that a wheel whose encoder has died only creeps
    acceleration: 1m/s2
  # A changeover relay. Released, it shorts the blade's motor, which brakes it.
  # Its coil's supply runs through second contacts of the emergency stop and the lift switch.
  blade: {type: output, pin: GPIO18}
  beeper: {type: indicator, pin: GPIO10}
  # All five are normally closed, so that a cut wire counts as danger.
  estop: {type: button, pin: GPIO26, normally: closed}
  lift: {type: button, pin: GPIO7, normally: closed}    # it opens when the wheels hang
  bumper: {type: button, pin: GPIO8, normally: closed, senses: contact}
  # Infrared modules, ahead of the wheels, that pull their pins low while they see the ground.
  left_edge: {type: button, pin: GPIO9, normally: closed, senses: drop, mount: {x: 12cm, y: 12cm}}
  right_edge: {type: button, pin: GPIO11, normally: closed, senses: drop, mount: {x: 12cm, y: -12cm}}
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
  rain: {type: button, pin: GPIO15}
  dock: {type: button, pin: GPIO4, senses: dock}    # an optocoupler across the charging contacts
  go: {type: button, pin: GPIO19}
  battery: {type: ina219, shunt: 0.01ohm}
  clock: {type: clock}

signals:
  at_edge: left_edge.pressed or right_edge.pressed
  way_blocked: below(median(front.distance, 3), 30cm, 35cm)

safety:
  arm_when: held(go.pressed, 1s)    # so that brushing against it starts nothing
  # After any of these, nothing moves until somebody arms it again.
  stop_when:
    estop: estop.pressed
    lifted: lift.pressed
    bumped: bumper.pressed
    tipped: held(imu.tilt > 25deg, 200ms)    # a jolt looks like a tilt, but is shorter
  limits:
    # Whatever stopped the blade, it starts again only after two seconds of warning.
    no_warning:
      when: not blade.on and not held(beeper.on, 2s)
      max: {blade.on: false}
    something_ahead:
      when: way_blocked and not in_mode(docking)
      max: {blade.on: false, base.speed: 0}
    edge_ahead:
      when: at_edge
      max: {base.speed: 0}
