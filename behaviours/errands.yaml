# Takes orders in turn, drives to each room, and has another program hand the post over.
# With no orders, it calls at every room now and then. Places are measured from the dock,
# at one end of a corridor that runs along x. Its devices are in delivery.yaml.
include: [docking.yaml]

tables:
  rooms:
    office: {x: 0.8m, y: 0.7m}
    kitchen: {x: 1.6m, y: -0.7m}
    lab: {x: 2.4m, y: 0.7m}

events:
  deliver: {with: {to: rooms}, queue: 5}

calls:
  hand_over: {with: {at: rooms}}

params:
  cruise: 0.5m/s
  patience: 20s       # for the program that hands over
  collecting: 3s      # how long the lid is then open, unless go is pressed
  round_every: 30s    # of waiting on the dock

vars:
  visits: {initial: 0, persist: true}

signals:
  charged: above(median(battery.voltage, 21), 7.6V, 7V) otherwise false
  wanted: queued(deliver) > 0 and charged
  # Its places are measured from the dock, so they mean nothing until it has been there, nor after a mishap.
  upset: bumper.pressed and not in_mode(docking) or miscounted
  lost: last(upset, upset or in_mode(waiting)) otherwise true
  # Its sonar's beam is narrower than its body, so it loses sight of a door frame before it is past it.
  near: median(front.distance, 3) < 70cm
  passing: (base.travelled - last(base.travelled, near) < 50cm) otherwise false

start: waking
modes:
  waking:
    enter:
      - log: "give it an order with `tickd send deliver to=lab`; the other rooms are office and kitchen"
      - log: "answer its calls with `tickd serve hand_over -- sleep 2`"
    transitions:
      - {when: awake and docked, to: waiting}
      - {when: awake and lost, to: docking}    # it may have just missed the contacts
      - {when: not lost, to: returning}
  waiting:
    transitions:
      - {when: wanted, to: leaving}
      # The first round is soon after arming.
      - {after: 2s if count(in_mode(leaving)) == 0 else round_every, when: charged, to: planning}
  planning:
    run:
      for_each: {in: rooms, as: room, do: {emit: deliver, with: {to: room}}}
    transitions:
      - {result: success, to: leaving}
      - {result: failure, to: leaving}    # the queue is full
  leaving:
    hold: {lock.on: true}
    run: {use: back_out}
    transitions:
      - {result: success, to: travelling}
      - {result: failure, to: stuck}
  busy:
    start: travelling
    transitions:
      - {event: cancel, to: choosing}
    modes:
      travelling:
        hold: {lock.on: true}
        run:
          sequence:
            - take: deliver
            - {use: travel, with: {x: deliver.to.x, y: deliver.to.y}}
        transitions:
          - {result: success, to: asking}
          - {result: failure, to: choosing, do: [{log: "could not reach the {deliver.to}"}]}
      asking:
        hold: {lock.on: true}
        run: {call: hand_over, with: {at: deliver.to}, timeout: patience}
        transitions:
          - {result: success, to: open}
          - {result: failure, to: choosing, do: [{log: "nobody took the post in the {deliver.to}"}]}
      open:
        enter:
          - set: {visits: visits + 1}
          - log: "delivered to the {deliver.to}"
        hold: {beeper.on: true}
        transitions:
          - {after: collecting, to: choosing}
          - {when: go.clicked, to: choosing}
  choosing:
    hold: {lock.on: true}
    transitions:
      - {when: wanted, to: travelling}
      - {when: not wanted, to: returning}
  returning:
    hold: {lock.on: true}
    run: {use: travel, with: {x: 45cm, y: 0m}}
    transitions:
      - {when: wanted, to: travelling}
      - {result: success, to: docking}
      - {result: failure, to: stuck}
  docking:
    hold: {lock.on: true}
    run: {use: drive_in}
    transitions:
      - {result: success, to: waiting}
      - {result: failure, to: stuck}
  stuck:
    run: {disarm: stuck}

trees:
  # Out into the corridor, along it, and in at the door.
  travel:
    args: {x: 0m, y: 0m}
    attempts: 3
    recover:
      name: excuse_me
      hold: {beeper.on: true}
      sequence:
        - move: {distance: -10cm, speed: 0.2m/s}
        - wait: 1s
    sequence:
      - {use: leg, with: {x: base.x, y: 0m}}
      - {use: leg, with: {x: x, y: 0m}}
      - {use: leg, with: {x: x, y: y}}

  leg:
    args: {x: 0m, y: 0m}
    when: median(front.distance, 3) > 20cm and not bumper.pressed and not (lost and pushing)
    go_to: {x: x, y: y, speed: cruise}
