package scenario_test

import (
	"strings"
	"testing"

	"github.com/tickd/tickd/internal/lang/source"
	"github.com/tickd/tickd/internal/load/compile"
	"github.com/tickd/tickd/internal/simulate/scenario"
	"github.com/tickd/tickd/internal/tick/frame"
)

// cart drives straight on while its sonar says that the way is clear.
const cart = `version: 1
devices:
  l: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6}
  r: {type: motor, bridge: tb6612, pwm: GPIO13, in1: GPIO20, in2: GPIO21}
  base: {type: differential, left: l, right: r, track: 14cm, top_speed: 0.5m/s}
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
  knob: {type: button, pin: GPIO17}
vars: {naps: 0}
signals: {near: 'held(front.distance < 30cm, 50ms)'}
start: go
modes:
  go:
    run:
      selector:
        - {name: cruise, when: not near, drive: {speed: 0.2m/s}}
        - {name: idle, wait: forever}
    transitions: [{event: nap, to: nap}]
  nap:
    run: {sequence: [{name: doze, wait: 200ms}, {name: sleep, wait: forever}]}
    transitions:
      - {event: wake, to: go}
      - {when: knob.pressed and naps == 0, to: go, do: [{set: {naps: 1}}]}
`

// load reads the keys of one scenario for the cart.
func load(keys string) (*scenario.Scenario, error) {
	files := source.Bundle{"cart.yaml": []byte(cart), "t.yaml": []byte("robot: cart.yaml\nscenarios: [{name: s, " + keys + "}]")}
	file, err := scenario.Load(files.Open, "t.yaml", compile.BuiltIn())
	if err != nil {
		return nil, err
	}
	return file.Scenarios[0], nil
}

func run(t *testing.T, keys string) (*scenario.Scenario, *scenario.Failure) {
	t.Helper()
	s, err := load(keys)
	if err != nil {
		t.Fatal(err)
	}
	return s, s.Run(1, func(*frame.Frame) {})
}

func TestSteps(t *testing.T) {
	for name, steps := range map[string]string{
		"when acts in the next tick, once": `{at: 0.5s, arm: true}, {when: armed, stop: true},
			{at: 0.5s, expect: armed}, {at: 0.51s, expect: not armed}, {at: 1s, arm: true}, {at: 2s, expect: armed}`,
		"after counts from the tick of the when": `{at: 0.5s, arm: true}, {when: armed, after: 300ms, stop: true, expect: not armed},
			{at: 0.79s, expect: armed}, {at: 0.8s, expect: not armed}`,
		"for undoes a force": `{at: 1s, force: {front.distance: 9m}, for: 200ms},
			{at: 1.19s, expect: front.distance == 9m}, {at: 1.2s, expect: front.distance < 4m}`,
		"a short step within a long one": `{at: 1s, force: {front.distance: 9m}, for: 1s}, {at: 1.2s, force: {front.distance: 8m}, for: 100ms},
			{at: 1.29s, expect: front.distance == 8m}, {at: 1.3s, expect: front.distance == 9m}, {at: 2s, expect: front.distance < 4m}`,
		"overlapping unplugs last until the later ends": `{at: 0s, hold: {knob: true}},
			{at: 0.2s, unplug: knob, for: 1s}, {at: 0.5s, unplug: knob, for: 1.5s},
			{at: 1.9s, expect: not knob.pressed}, {at: 2.1s, expect: knob.pressed}`,
		"for goes back to a lasting step": `{at: 0s, force: {front.distance: 9m}}, {at: 1s, force: {front.distance: 8m}, for: 100ms},
			{at: 1.1s, expect: front.distance == 9m}`,
		"a lasting step outlives a brief one": `{at: 0s, force: {front.distance: 9m}, for: 1s}, {at: 0.5s, force: {front.distance: 8m}},
			{at: 2s, expect: front.distance == 8m}`,
		"each repeat is undone, the last too": `{at: 0s, every: 500ms, until: 1s, force: {front.distance: 9m}, for: 100ms},
			{at: 0.09s, every: 500ms, until: 1.09s, expect: front.distance == 9m}, {at: 0.1s, every: 500ms, expect: front.distance < 4m},
			{at: 1.55s, expect: front.distance < 4m}`,
		"repeats that overlap leave no gap": `{at: 0s, every: 100ms, until: 1s, force: {front.distance: 9m}, for: 250ms},
			{at: 0s, every: 10ms, until: 1.24s, expect: front.distance == 9m}, {at: 1.25s, expect: front.distance < 4m}`,
		"a press lasts for its for": `{at: 1s, press: knob, for: 1s}, {at: 1.9s, expect: knob.pressed}, {at: 2.1s, expect: not knob.pressed}`,
		"a short press within a long one": `{at: 1s, press: knob, for: 1s}, {at: 1.2s, press: knob},
			{at: 1.9s, expect: knob.pressed}, {at: 2.1s, expect: not knob.pressed}`,
		"a hold is let go": `{at: 1s, hold: {knob: true}, for: 1s}, {at: 1.9s, expect: knob.pressed}, {at: 2.1s, expect: not knob.pressed}`,
		"a glitch is one sample, whenever it comes": `{at: 0.5s, every: 370ms, until: 2.5s, glitch: {front.distance: 9m}},
			{at: 0.4s, every: 10ms, expect: 'median(front.distance, 3) < 4m'}, {at: 3s, expect: 'count(front.distance == 9m) == 6'}`,
		"impact is the speed at the wall": `{at: 0s, arm: true, force: {front.distance: 2m}}, {at: 0.5s, expect: sim.impact == 0},
			{at: 3s, expect: [sim.collisions == 1, 'abs(sim.impact - 0.2m/s) < 0.02m/s']}`,
		"resting": `{at: 0s, expect: robot.resting}, {at: 0.5s, arm: true}, {at: 0.6s, expect: not robot.resting},
			{at: 1s, stop: true, expect: robot.resting}`,
		"changes of mode count for a second, and arming is none": `{at: 0s, arm: true, expect: robot.mode_changes == 0},
			{at: 0.2s, send: nap}, {at: 0.4s, send: wake, expect: robot.mode_changes == 2}, {at: 1.19s, expect: robot.mode_changes == 2},
			{at: 1.2s, expect: robot.mode_changes == 1}, {at: 1.5s, stop: true, expect: robot.mode_changes == 0}`,
		"a robot that drives on has recovered": `{at: 0s, arm: true}, {at: 0.3s, unplug: front, for: 500ms},
			{at: 0.7s, expect: [robot.blind, robot.unrecovered == 0]}, {at: 1.1s, expect: [not robot.resting, robot.unrecovered == 0]}`,
		"one that stays at rest has not": `{at: 0s, arm: true}, {at: 0.3s, unplug: front, for: 500ms}, {at: 0.35s, send: nap},
			{at: 2.8s, expect: 'abs(robot.unrecovered - 2s) < 20ms'}, {at: 2.9s, stop: true, expect: robot.unrecovered == 0}`,
	} {
		t.Run(name, func(t *testing.T) {
			_, failure := run(t, "for: 3s, world: {start: {x: 55cm, y: 1m, heading: 180deg}}, steps: ["+strings.Join(strings.Fields(steps), " ")+"]")
			if failure != nil {
				t.Errorf("%s\n%s", failure.Summary, strings.Join(failure.Details, "\n"))
			}
		})
	}
}

func TestARobotThatWaitsForACallHasRecovered(t *testing.T) {
	robot := strings.Replace(cart, "{name: doze, wait: 200ms}", "{name: doze, call: ask}", 1) + "calls: {ask: {}}\n"
	const test = `robot: cart.yaml
scenarios:
  - name: s
    for: 3s
    steps:
      - {at: 0s, arm: true, answer: {ask: {after: forever}}}
      - {at: 0.3s, unplug: front, for: 500ms}
      - {at: 0.35s, send: nap}
      - {at: 3s, expect: [calling(ask), robot.resting, robot.unrecovered == 0]}
`
	files := source.Bundle{"cart.yaml": []byte(robot), "t.yaml": []byte(test)}
	file, err := scenario.Load(files.Open, "t.yaml", compile.BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	if failure := file.Scenarios[0].Run(1, func(*frame.Frame) {}); failure != nil {
		t.Error(failure.Summary)
	}
}

func TestARobotThatArrivesJustAfterAFaultHasRecovered(t *testing.T) {
	const robot = `version: 1
devices:
  wheel: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6}
  knob: {type: button, pin: GPIO17}
start: work
modes:
  work:
    run: WORK
    transitions: [{result: success, to: idle}, {result: failure, to: idle}]
  idle:
`
	const drive = "{hold: {wheel.power: 50%}, for: 1s}"
	for work, want := range map[string]string{
		drive:                            "== 0s",
		"{force_failure: " + drive + "}": "> 1.9s",
		"{sequence: [" + drive + ", {wait: 500ms}]}": "> 1.9s",
	} {
		test := `{robot: r.yaml, scenarios: [{name: s, for: 3s, steps: [{at: 0s, arm: true}, {at: 0.7s, unplug: knob, for: 200ms},
  {at: 3s, expect: [in_mode(idle), robot.unrecovered ` + want + `]}]}]}`
		files := source.Bundle{"r.yaml": []byte(strings.Replace(robot, "WORK", work, 1)), "t.yaml": []byte(test)}
		file, err := scenario.Load(files.Open, "t.yaml", compile.BuiltIn())
		if err != nil {
			t.Fatal(err)
		}
		if failure := file.Scenarios[0].Run(1, func(*frame.Frame) {}); failure != nil {
			t.Errorf("%s: %s", work, failure.Summary)
		}
	}
}

func TestAStepThatNeverHappensCannotPassItsExpectation(t *testing.T) {
	_, failure := run(t, "for: 1s, steps: [{when: armed, expect: not armed}]")
	if failure == nil || !strings.Contains(failure.Summary, "`armed` was not true in time") {
		t.Errorf("got %v", failure)
	}
}

func TestMistakesInSteps(t *testing.T) {
	for step, want := range map[string]string{
		"arm: true":                              "a step needs at",
		"at: 0s, when: armed, stop: true":        "at or when, not both",
		"at: 0s, after: 1s, stop: true":          "after is a delay for when",
		"when: armed, after: 2s, stop: true":     "would never happen",
		"when: front.distance, stop: true":       "when must be",
		"at: 0s, for: 1s, arm: true":             "nothing to undo",
		"at: 0s, for: 0s, unplug: front":         "for must be",
		"at: 0s, glitch: {near: true}":           "near is a signal, not a reading",
		"at: 0s, glitch: {front.distance: 1s}":   "must be a length",
		"at: 0s, expect: robot.restin":           `did you mean "robot.resting"`,
		"at: 0s, expect: robot.unrecovered < 1m": "length",
	} {
		if _, err := load("for: 1s, always: true, steps: [{" + step + "}]"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("{%s}: got %v, want %q", step, err, want)
		}
	}
}
