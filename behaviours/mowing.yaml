# Mows a lawn in stripes once a day, in daylight and when it is dry. It goes home for
# rain or a low battery, and later goes on with the lane that it had not finished.
# Places are measured from the dock. Its devices and two signals are in mower.yaml.
include: [docking.yaml]

tables:
  # It mows out along y as far as length, and back one stripe to the left. Keep them in order of y.
  lanes:
    - {y: 0m, length: 2m}
    - {y: 0.44m, length: 2m}
    - {y: 0.88m, length: 1.8m}

params:
  cruise: 0.4m/s
  stripe: 22cm      # a little less than the blade cuts
  headland: 40cm    # the x at which lanes start, and along which it comes home
  drying: 1h

vars:
  # They outlast a power cut.
  next_y: {initial: 0m, persist: true}     # the lanes before this are done
  mown_on: {initial: 0, persist: true}     # the weekday on which it last finished

signals:
  # Hedgehogs are about from dusk to dawn. If it does not know the time, it stays at home.
  daytime: (clock.hour >= 10 and clock.hour < 17) otherwise false
  has_rained: rain.pressed or count(fell(rain.pressed)) > 0    # since it last stopped
  wet: has_rained and not held(not rain.pressed, drying)
  charged: above(median(battery.voltage, 21), 8V, 7V) otherwise false
  may_mow: daytime and charged and not wet
  # Odometry means nothing until it has been on the dock, nor once it has been picked up or has miscounted.
  upset: lift.pressed or miscounted
  lost: last(upset, upset or in_mode(parked)) otherwise true

start: waking
modes:
  waking:
    transitions:
      - {when: awake and docked, to: parked}
      - {when: awake and lost, to: carry_me_home}
      - {when: not lost, to: returning}
  parked:
    enter:
      - set: {base.x: 0m, base.y: 0m, base.heading: 180deg}
      - log: "parked; it mows once a day from 10:00, and again after `tickd send mow`"
    transitions:
      - {when: not docked, to: carry_me_home}
      - {event: mow, to: parked, do: [{set: {mown_on: 0}}]}
      - {when: may_mow and mown_on != clock.weekday, to: leaving}
  leaving:
    hold: {beeper.on: true}
    run: {use: back_out}
    transitions:
      - {result: success, to: mowing}
      - {result: failure, to: stuck}
  mowing:
    hold: {blade.on: true}
    run:
      for_each:
        in: lanes
        as: lane
        do:
          selector:
            - {name: already_mown, check: lane.y < next_y}
            - sequence:
                - {use: cut_to, with: {x: headland, y: lane.y}}
                - {use: cut_to, with: {x: lane.length, y: lane.y}}
                - {use: cut_to, with: {x: base.x, y: lane.y + stripe}}
                # Twice, in case a drop ends it as it turns round. Usually it is there already.
                - {use: cut_to, with: {x: headland, y: lane.y + stripe}, repeat: 2}
                - set: {next_y: lane.y + stripe}
    transitions:
      - result: success
        to: returning
        do: [{set: {next_y: 0m, mown_on: clock.weekday otherwise 0}}, {log: the lawn is mown}]
      - {when: not may_mow, to: returning}
      - {result: failure, to: stuck}
      - {when: "held(way_blocked, 10s) or held(at_edge, 1s)", to: stuck}
  returning:
    run:
      sequence:
        - go_to: {x: headland, y: base.y, speed: cruise}
        - go_to: {x: headland, y: 0m, speed: cruise}
    transitions:
      - {result: success, to: docking}
      - {result: failure, to: stuck}
  docking:
    run: {use: drive_in}
    transitions:
      - {result: success, to: parked}
      - {result: failure, to: stuck}
  stuck:
    run: {disarm: stuck}
  carry_me_home:
    run: {disarm: not on the dock}

trees:
  cut_to:
    args: {x: 0m, y: 0m}
    selector:
      # A drop ends this stretch early.
      - {name: back_away, when: at_edge, interrupts: lower, move: {distance: -15cm, speed: 0.2m/s}}
      - {name: give_way, when: way_blocked, wait: forever}
      - {name: warn, when: not blade.on, hold: {beeper.on: true}}
      - go_to: {x: x, y: y, speed: cruise, within: 1.5cm}
