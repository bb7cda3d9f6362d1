package explore

import (
	"slices"
	"testing"
	"time"

	"github.com/tickd/tickd/internal/lang/source"
	"github.com/tickd/tickd/internal/load/compile"
)

// Armed a second time, it has one second's work, fault or no fault.
// The first time it disarms itself after 11 s, unless its sonar has failed.
const oddJobber = `version: 1
devices:
  wheel: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6}
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
vars: {outings: {initial: 0, keep: true}}
start: work
modes:
  work:
    enter: [{set: {outings: outings + 1}}]
    hold: {wheel.power: 50%}
    transitions:
      - {when: outings > 1, after: 1s, to: idle}
      - {when: outings == 1 and not known(front.distance), to: overtime}
      - {after: 11s, to: done}
  overtime: {hold: {wheel.power: 50%}}
  done: {run: {disarm: done}}
  idle:
`

// It works on and on. But once its sonar has failed, it finishes within 24 s.
const earlyLeaver = `version: 1
devices:
  wheel: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6}
  front: {type: hcsr04, trigger: GPIO23, echo: GPIO24}
start: work
modes:
  work:
    hold: {wheel.power: 50%}
    transitions: [{after: 500ms, when: not known(front.distance), to: finishing}]
  finishing:
    hold: {wheel.power: 50%}
    transitions: [{after: 24s, to: idle}]
  idle:
`

func TestAFaultIsNotBlamedForARestThatWasComingAnyway(t *testing.T) {
	type disturbance struct {
		key, value string
		at         time.Duration
	}
	tests := []struct {
		name, robot string
		steps       []disturbance
	}{
		{"it rests after a new arm", oddJobber, []disturbance{
			{"unplug", "front", time.Second}, {keyStop, "true", 12 * time.Second}, {"unplug", "front", 13 * time.Second},
		}},
		{"the run without its last faults ends early", oddJobber, []disturbance{
			{"unplug", "front", 10400 * time.Millisecond},
			{keyStop, "true", 11050 * time.Millisecond},
			{"unplug", "front", 11300 * time.Millisecond},
		}},
		{"an earlier fault has cut its job short", earlyLeaver, []disturbance{
			{"unplug", "front", time.Second}, {"unplug", "front", 24500 * time.Millisecond},
		}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			const length = 40 * time.Second
			files := source.Bundle{"r.yaml": []byte(tt.robot)}
			target, err := ForRobot(files.Open, Subject{Robot: "r.yaml", Length: length}, compile.BuiltIn())
			if err != nil {
				t.Fatal(err)
			}
			all := meansOf(target.Scenario)
			attempt := trial{until: length, rules: target.rules}
			for _, s := range tt.steps {
				i := slices.IndexFunc(all, func(m *means) bool { return m.key == s.key })
				attempt.story = attempt.story.with(step{all[i], source.Word(s.value), s.at, time.Second / 2})
			}
			r := newRunner(target, 1<<20)
			if alone, _ := r.run(t.Context(), attempt); alone.broken == nil {
				t.Fatal("the robot does not rest after its last fault")
			}
			if compared := r.try(t.Context(), attempt); compared.broken != nil {
				t.Errorf("it is said that it %s", compared.broken.title)
			}
		})
	}
}
