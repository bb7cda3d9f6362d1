# Lets someone take the wheel: press Drive in the console. `tickd link` gives its address for a phone.
# It needs a base that turns on the spot, a battery monitor, and a param called cruise.
#
# The robot stays in by_hand when the driver has gone. The sticks are then unknown, so it rests.
# To have it go by itself again, put the pad down, stop the robot, and arm it.

devices:
  phone: {type: gamepad, source: console}

transitions:
  # This outlasts a gap in the Wi-Fi, so that arming during one does not send the robot off by itself.
  - {when: age(phone.left_y) < 2s, to: by_hand}

modes:
  by_hand:
    run:
      selector:
        - {when: "held(battery.voltage < 6.6V, 10s)", disarm: the battery is low}
        - name: sticks
          drive: {speed: cruise * phone.left_y, turn: 120deg/s * phone.right_x}
