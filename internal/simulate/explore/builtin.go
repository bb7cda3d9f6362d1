package explore

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	bb "github.com/tickd/tickd/bt/blackboard"
	"github.com/tickd/tickd/hardware"
	"github.com/tickd/tickd/hardware/sim"
	"github.com/tickd/tickd/internal/lang/source"
	"github.com/tickd/tickd/internal/load/compile"
	"github.com/tickd/tickd/internal/load/world"
	"github.com/tickd/tickd/internal/simulate/scenario"
	"github.com/tickd/tickd/internal/tick/description"
	"github.com/tickd/tickd/internal/view"
)

// Subject is a robot that has no scenario.
type Subject struct {
	// Robot and World are the names of files. World may be "".
	Robot, World string
	Length       time.Duration
}

// calm is the most steps in one second under the built-in rules, so that the search itself makes nothing flap.
const calm = 3

// recovery is how long a robot has to get over a fault.
const recovery = 10 * time.Second

// ForRobot writes a scenario that arms a robot, and has every kind of disturbance and the built-in rules.
func ForRobot(open source.Opener, s Subject, types compile.Types) (*Target, error) {
	program, err := compile.Load(open, s.Robot, types)
	if err != nil {
		return nil, err
	}
	w, err := world.Load(open, s.World, program)
	if err != nil {
		return nil, err
	}
	var book rulebook
	book.addWalls(program.Robot, w)
	book.addRecovery()
	book.addFlapping(program.Robot)
	name := strings.TrimSuffix(filepath.Base(s.Robot), filepath.Ext(s.Robot))
	only := source.MapOf("name", source.Word(name)).With("for", scenario.Seconds(s.Length)).With("explore", source.Word("all")).
		With("steps", source.ListOf(opening(program.Robot))).With("always", source.ListOf(book.always...))
	text := source.MapOf("robot", source.Word(s.Robot)).With("scenarios", source.ListOf(only))
	if s.World != "" {
		text = text.With("world", source.Word(s.World))
	}
	const path = "(built-in rules)"
	file, err := scenario.Load(scenario.Beside(open, path, text.YAML(4)), path, types)
	if err != nil {
		return nil, err
	}
	if first := file.Scenarios[0].Start(1).Tick(); !first.Armed {
		return nil, fmt.Errorf("%s does not arm: %s. Write a scenario whose steps let it, and give that `explore`",
			source.Printable(s.Robot), cmp.Or(view.Refusal(program.Robot, first), "it disarms itself at once"))
	}
	return &Target{Scenario: file.Scenarios[0], rules: book.rules, busiest: calm, builtIn: true}, nil
}

// opening arms the robot, and has a program answer each of its calls well.
func opening(r *description.Robot) *source.Node {
	step := source.MapOf("at", source.Word("0s")).With("arm", source.Word("true"))
	var answers *source.Node
	for _, call := range r.Calls {
		answer := source.MapOf("after", source.Word("1s"))
		if len(call.Gives) > 0 {
			answer = answer.With("gives", dataFor(rand.New(rand.NewPCG(0, 0)), call.Gives))
		}
		answers = answers.With(call.Key.Written, answer)
	}
	if answers != nil {
		step = step.With("answer", answers)
	}
	return step
}

// rulebook gathers rules, and the conditions that they are made of. docs/explore.md lists them.
type rulebook struct {
	rules  []*rule
	always []*source.Node
}

func (b *rulebook) conditions(texts ...string) (places []int) {
	for _, text := range texts {
		places = append(places, len(b.always))
		b.always = append(b.always, source.Word(text))
	}
	return places
}

func (b *rulebook) add(title string, conditions ...string) *rule {
	added := &rule{title: title, conditions: b.conditions(conditions...)}
	if conditions != nil {
		b.rules = append(b.rules, added)
	}
	return added
}

func (b *rulebook) addWalls(r *description.Robot, w sim.World) {
	var asks []string
	for _, d := range r.Devices {
		for _, output := range d.Outputs {
			if d.Is(hardware.Base) && output.Unit == bb.MetrePerSecond {
				asks = append(asks, "abs("+output.Name+") > 5cm/s")
			}
		}
	}
	if asks == nil {
		return
	}
	asking := asks[0]
	if len(asks) > 1 {
		asking = "(" + strings.Join(asks, " or ") + ")"
	}
	pushing := append([]string{asking, "abs(sim.speed) + abs(sim.sideways) < 1cm/s"}, handsOff(r)...)
	stuck := b.add("stuck while it asks to move", "not held("+strings.Join(pushing, " and ")+", 3s)",
		"not held(robot.limited and robot.resting, 10s)")
	hit := b.add("hits something at speed", "sim.impact < 20cm/s")
	_, sensors := sim.New(w, r.Parts(), 1, func() time.Duration { return 0 }).Shape()
	senses := func(kinds ...sim.Sense) bool {
		return slices.ContainsFunc(sensors, func(s sim.Sensor) bool { return slices.Contains(kinds, s.Sense) })
	}
	// A robot cannot be blamed for where it is put, armed again or steered, unless it has the means to know better.
	if !senses(sim.Range, sim.Zone) {
		hit.excused = []string{"start", "stop", "press"}
	}
	if !senses(sim.Range, sim.Zone, sim.Contact) {
		stuck.excused = hit.excused
	}
}

// handsOff says that every stick is centred. A driver who holds one against a wall is the one who asks to move.
func handsOff(r *description.Robot) (conditions []string) {
	for _, d := range r.Devices {
		for _, control := range d.Readings {
			if d.Is(hardware.Pad) && control.Heeded && control.Unit == bb.Ratio {
				conditions = append(conditions, "("+control.Name+" == 0 otherwise true)")
			}
		}
	}
	return conditions
}

func (b *rulebook) addRecovery() {
	recovers := b.add("does not recover after a fault", fmt.Sprintf("robot.unrecovered < %v", recovery))
	// It may have finished its job, or begun a long wait, just as the fault came. Then it would have rested about now anyway.
	recovers.alike = b.conditions(fmt.Sprintf("not held(not held(robot.resting, 5s), %v)", recovery), "robot.blind")
}

func (b *rulebook) addFlapping(r *description.Robot) {
	b.add("its modes flap", "robot.mode_changes < 10")
	var steady []string
	for _, d := range r.Devices {
		for _, output := range d.Outputs {
			if output.Owner == "" && !d.Is(hardware.Harmless) {
				steady = append(steady, steadiness(output)...)
			}
		}
	}
	b.add("an output flaps", steady...)
}

// steadiness says that an output swings fewer than 15 times in two seconds, over a fifth of its way from rest to either end.
func steadiness(o *description.Output) (conditions []string) {
	const rarely = "count(%s, 2s) < 15"
	if o.Unit == bb.Bool {
		return []string{fmt.Sprintf(rarely, o.Name)}
	}
	middle := o.Rest
	if o.Holds || !bb.Known(middle) {
		middle = (o.Min + o.Max) / 2
	}
	swing := func(function string, end float64) {
		if !bb.Known(end-middle) || end == middle {
			return
		}
		on, off := bb.Value{Number: middle + 0.25*(end-middle), Unit: o.Unit}, bb.Value{Number: middle + 0.05*(end-middle), Unit: o.Unit}
		swung := fmt.Sprintf("%s(%s, %s, %s)", function, o.Name, on, off)
		if o.Holds { // it is unknown until it is first asked for
			swung += " otherwise false"
		}
		conditions = append(conditions, fmt.Sprintf(rarely, swung))
	}
	swing("above", o.Max)
	swing("below", o.Min)
	return conditions
}
