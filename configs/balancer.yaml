# Stands on two wheels. Lay it down while tickd starts, then hold it upright, press its button and let go.
# What it does is in the file that it includes.
version: 1
name: balancer
rate: 200Hz
include: [../behaviours/balance.yaml]

devices:
  left: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6, standby: GPIO16}
  right: {type: motor, bridge: tb6612, pwm: GPIO13, in1: GPIO20, in2: GPIO21, standby: GPIO16, invert: true}
  left_wheel: {type: encoder, a: GPIO17, b: GPIO27, counts: 960, diameter: 8cm}
  right_wheel: {type: encoder, a: GPIO22, b: GPIO25, counts: 960, diameter: 8cm, invert: true}
  # No acceleration, and no limit on its speed: it stays up only by darting under its own weight.
  base:
    type: differential
    left: left
    right: right
    left_encoder: left_wheel
    right_encoder: right_wheel
    track: 16cm
    radius: 9cm
    top_speed: 1.2m/s
    kp: 1.7    # makes slow motors follow sooner, so that one set of gains suits them all
    ki: 0      # the behaviour's PIDs do the adding up
  imu: {type: mpu6050, forward: x, rate: 200Hz, max_age: 40ms}    # fix it near the axle
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
  go: {type: button, pin: GPIO19}

safety:
  arm_when: go.clicked
  stop_when:
    fallen: abs(imu.pitch) > 40deg
    # Armed as it topples or rolls, it would dash off to catch itself.
    not_upright: not armed and abs(imu.pitch) > 5deg
    not_still: not armed and (abs(imu.pitch_rate) > 15deg/s or abs(speed) > 5cm/s)
    # A dead encoder makes it swerve and speed up, long before the base calls it a stall.
    left_dead: held(abs(lowpass(left.power, 50ms)) > 5% and rate(left_wheel.distance) == 0, 80ms) otherwise false
    right_dead: held(abs(lowpass(right.power, 50ms)) > 5% and rate(right_wheel.distance) == 0, 80ms) otherwise false
