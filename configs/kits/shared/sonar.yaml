# Makes up for what one sonar cannot see. Its beam is narrower than the robot for the first 40 to 50 cm,
# so it misses a corner that is close by and a little to one side.
# It needs the params cruise and creep, and a signal called ahead, which is the sonar's distance.

signals:
  # Full speed is only for floor that the beam has seen from afar, and found empty.
  unsure: (ahead < 50cm or base.speed < 0 or not armed or base.travelled == 0) otherwise true
  clear: base.travelled - last(base.travelled, unsure) > 66cm
  pace: cruise if clear else creep
  # It drives, but what it sees comes no nearer. A wall alongside looks the same, and so it turns from that too.
  # With nothing in range, it cannot tell.
  looking: base.speed > 0 and ahead < 3.9m
  approach: -rate(lowpass(ahead, 0.25s)) otherwise base.speed
  stuck: held(looking and abs(approach) < 5cm/s, 1s) or pivoting
  # With one wheel stronger, it turns against what holds it. Its view then changes, but not at its own speed.
  pivoting: held(looking and abs(approach - base.speed) > base.speed / 2, 2s)
