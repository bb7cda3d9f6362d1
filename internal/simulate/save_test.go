package simulate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickd/tickd/hardware/sim"
	"github.com/tickd/tickd/internal/author/builtin"
	"github.com/tickd/tickd/internal/lang/source"
	"github.com/tickd/tickd/internal/load/compile"
	"github.com/tickd/tickd/internal/load/world"
	"github.com/tickd/tickd/internal/platform/snapshot"
	"github.com/tickd/tickd/internal/simulate"
	"github.com/tickd/tickd/internal/tick/description"
	"github.com/tickd/tickd/internal/tick/frame"
)

// subject is a robot and its world, which many runs share.
type subject struct {
	*compile.Program
	world sim.World
}

// subjects returns the built-in robots, and some with every other type of device.
func subjects(t testing.TB) (all []subject) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range builtin.Names() {
		files, err := builtin.Find(name)
		must(err)
		program, err := compile.Load(builtin.Open, files.File, compile.BuiltIn())
		must(err)
		w, err := world.Load(builtin.Open, files.World, program)
		must(err)
		all = append(all, subject{program, w})
	}
	for _, file := range []string{"testdata/spares.yaml", "testdata/parts.yaml", "testdata/chips.yaml"} {
		spares, err := compile.Load(source.Disk, file, compile.BuiltIn())
		must(err)
		all = append(all, subject{spares, sim.DefaultWorld()})
	}
	return all
}

func (s subject) start(seed uint64) *simulate.Run {
	return simulate.New(s.New(seed), s.world, func(string, error) {})
}

// meddle does one thing to a run. The simulator refuses what a part cannot do, which is as good as doing nothing.
func meddle(run *simulate.Run, random *rand.Rand) {
	parts, events := run.Robot.Parts(), run.Robot.Events
	part := parts[random.IntN(len(parts))].Name
	switch random.IntN(8) {
	case 0:
		run.Stop = description.ByOperator
	case 1:
		run.Sim.Stall(1, true)
	case 2:
		run.Sim.SetBattery(3 + 6*random.Float64())
	case 3:
		run.Forced[random.IntN(len(run.Samples))] = float64(random.IntN(2))
	case 4:
		_ = run.Sim.Press(part, true)
		_ = run.Sim.Hold(part, "left_y", random.Float64())
	case 5:
		if len(events) > 0 {
			run.Ask(frame.Request{Kind: frame.Send, Target: random.Int32N(int32(len(events)))})
		}
	default:
		_ = run.Sim.Plug(part, false)
	}
}

// mend undoes what meddle does, and arms the robot.
func (s subject) mend(run *simulate.Run) {
	for _, part := range run.Robot.Parts() {
		_ = run.Sim.Plug(part.Name, true)
		_ = run.Sim.Press(part.Name, false)
	}
	run.Sim.Stall(1, false)
	run.Sim.SetBattery(s.world.Battery)
	clear(run.Forced)
	run.Ask(frame.Request{Kind: frame.Arm})
}

// play runs a tick of the story that a seed stands for: a mishap of 0.4 s in every two seconds.
// A dead encoder that lasted longer would stop a robot that then cannot be armed away from its dock.
func (s subject) play(run *simulate.Run, seed uint64) *frame.Frame {
	switch run.Now % (2 * time.Second) {
	case 0, 500 * time.Millisecond:
		s.mend(run)
	case 1600 * time.Millisecond:
		meddle(run, rand.New(rand.NewPCG(seed, uint64(run.Now))))
	}
	return run.Step()
}

// stray runs for up to a second, with mishaps that the story does not have.
func (s subject) stray(run *simulate.Run, random *rand.Rand) {
	meddle(run, random)
	end := run.Now + time.Duration(random.Int64N(int64(time.Second)))
	for run.Now <= end {
		s.play(run, random.Uint64())
	}
}

func whole(f *frame.Frame) string { return fmt.Sprint(string(f.Append(nil)), f.Commands) }

func TestARestoredRunGoesOnLikeItsUninterruptedTwin(t *testing.T) {
	for _, s := range subjects(t) {
		for seed := range uint64(2) { // side by side, since they share the description and the world
			t.Run(fmt.Sprint(s.Robot.Name, " ", seed), func(t *testing.T) {
				t.Parallel()
				s.compareWithTwin(t, seed)
			})
		}
	}
}

func (s subject) compareWithTwin(t *testing.T, seed uint64) {
	length := 20 * time.Second
	if testing.Short() {
		length = 3 * time.Second
	}
	var want []string
	armed := 0
	for twin := s.start(seed); twin.Now < length; {
		f := s.play(twin, seed)
		want = append(want, whole(f))
		if f.Armed {
			armed++
		}
	}
	if armed < len(want)/3 {
		t.Fatalf("it is armed for only %d of %d ticks, which shows too little", armed, len(want))
	}

	run, random := s.start(seed), rand.New(rand.NewPCG(seed, 0))
	follow := func(from, ticks int) {
		for tick := from; tick < min(from+ticks, len(want)); tick++ {
			if whole(s.play(run, seed)) != want[tick] {
				t.Fatalf("restored before tick %d, it differs in tick %d: does a closure hide some state?", from, tick)
			}
		}
	}
	type moment struct {
		*snapshot.Snapshot
		tick int
	}
	var moments []moment
	stride := len(want)/40 + 1
	for tick := 0; tick < len(want); tick += stride {
		saved := snapshot.Take(run)
		moments = append(moments, moment{saved, tick})
		s.stray(run, random)
		saved.Restore()
		follow(tick, stride)
	}
	// Each moment twice more, coming from anywhere before or after it.
	for _, i := range random.Perm(2 * len(moments)) {
		again := moments[i/2]
		again.Restore()
		follow(again.tick, stride)
	}
}

func TestEveryTypeOfDeviceIsComparedWithATwin(t *testing.T) {
	var compared []string
	for _, s := range subjects(t) {
		for _, part := range s.Robot.Parts() {
			compared = append(compared, part.Type)
		}
	}
	for _, device := range compile.BuiltIn().AllDevices() {
		if !slices.Contains(compared, device.Name) {
			t.Errorf("add a device of the type %s to testdata/spares.yaml", device.Name)
		}
	}
}

// BenchmarkSaving gives the cost of a save and of a restore beside that of a tick, the simulator's part included.
func BenchmarkSaving(b *testing.B) {
	for _, s := range subjects(b) {
		run := s.start(1)
		for run.Now < time.Second {
			s.play(run, 1)
		}
		earlier := snapshot.Take(run)
		for run.Now < 5*time.Second {
			s.play(run, 1)
		}
		later := snapshot.Take(run)
		b.Run(s.Robot.Name+"/save", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				snapshot.Take(run)
			}
		})
		b.Run(s.Robot.Name+"/restore", func(b *testing.B) {
			b.ReportAllocs()
			moments := [2]*snapshot.Snapshot{earlier, later}
			for i := 0; b.Loop(); i++ {
				moments[i%2].Restore()
			}
		})
		b.Run(s.Robot.Name+"/tick", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if i%1000 == 0 {
					earlier.Restore() // before it has stopped, or left its line
				}
				run.Step()
			}
		})
	}
}
