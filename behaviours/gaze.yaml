# Keeps a target in the middle of the picture, and has it photographed. When it
# loses the target it holds still, then sweeps, then parks.
# It needs servos called pan and tilt, and a camera with x, y and seen.

params:
  patience: 3s    # how long it holds still

signals:
  # A camera that has gone silent sees nothing.
  seen: camera.seen otherwise false
  centred: seen and max(abs(camera.x), abs(camera.y)) < 15%
  # Pictures are late, so the error sets how fast the head turns, not where to.
  # Without a target each rate is 0, and forgets its integral.
  pan_rate: {pid: camera.x, kp: 1.3, ki: 0.8, limit: 90deg/s, when: seen}
  tilt_rate: {pid: camera.y, kp: 1.0, ki: 0.6, limit: 60deg/s, when: seen}

start: sweeping
transitions:
  - {when: seen, to: tracking}
modes:
  tracking:
    hold:
      pan.angle: pan.angle + pan_rate * dt
      tilt.angle: tilt.angle + tilt_rate * dt
    run: {use: photograph}
    transitions:
      - when: held(not seen, patience)
        to: sweeping
  sweeping:
    hold: {tilt.angle: 0deg}
    run:
      sequence:
        - {until: pan.angle > 70deg, hold: {pan.angle: pan.angle + 40deg/s * dt}}
        - {until: pan.angle < -70deg, hold: {pan.angle: pan.angle - 40deg/s * dt}}
    transitions:
      - {result: success, to: parked}
  parked:
    hold: {pan.angle: 0deg, tilt.angle: 0deg}
    # It may have swept past the target while the camera was out.
    transitions: [{after: 30s, to: sweeping}, {when: rose(known(camera.seen)), to: sweeping}]

trees:
  photograph:
    sequence:
      - wait_until: held(centred, 500ms)
      - emit: take_picture
        with: {pan: pan.angle, tilt: tilt.angle}
      - selector:
          - {name: await_reply, wait_until: event(picture_taken), timeout: 2s}
          - log: asked for a picture, but nothing sent picture_taken
      - wait: 10s
