# Tells a robot that goes by its pose whether it can still trust that.
# It needs a base, the motors left and right, the encoders left_wheel and right_wheel,
# a gyro called imu, and a range finder called front.

signals:
  # Its wheels turn, but what is ahead stays as far away. A wall beside it looks the same, so use this with care.
  # The median keeps a stray echo, or a corner that slips out of the beam, from passing for progress.
  same_view: (abs(median(rate(front.distance), 11)) < 6cm/s) otherwise false
  pushing: held(abs(base.speed) > 5cm/s and same_view, 1s)
  # A motor runs but its wheel does not count, or the heading jumps. The pose may be wrong from then on.
  left_silent: abs(left.power) > 15% and rate(left_wheel.distance) == 0
  right_silent: abs(right.power) > 15% and rate(right_wheel.distance) == 0
  heading_jumped: abs(rate(imu.heading) - imu.turn) > 200deg/s
  # While the gyro is out, a wheel that has stopped counting looks like a turn.
  faster_wheel: max(abs(left_wheel.speed), abs(right_wheel.speed))
  slower_wheel: min(abs(left_wheel.speed), abs(right_wheel.speed))
  swerved_unseen: not known(imu.heading) and faster_wheel > 5cm/s and slower_wheel < faster_wheel / 4
  # It waits for the silence to end. Slowing down meanwhile would hide a dead wheel from the base's own stop.
  miscounted: (fell(held(left_silent or right_silent, 100ms)) or heading_jumped or swerved_unseen) otherwise false
