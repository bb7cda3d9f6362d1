package explore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tickd/tickd/internal/lang/expr"
	"github.com/tickd/tickd/internal/platform/snapshot"
	"github.com/tickd/tickd/internal/simulate/scenario"
	"github.com/tickd/tickd/internal/tick/frame"
)

const (
	// worthSaving is how many ticks take longer to run again than a run takes to save.
	worthSaving = 400
	// mostCheckpoints is for each runner.
	mostCheckpoints = 48
	// robotsWeight is about how many times its snapshot a checkpoint takes, if it is the only one of its robot and world.
	robotsWeight = 4
)

// trial is a run to be made. Before from it is known to break no rule, and to see nothing new.
type trial struct {
	story       story
	from, until time.Duration
	// base is a time, not after from, that later trials are likely to go on from too.
	base  time.Duration
	rules []*rule
}

// outcome is how a trial went.
type outcome struct {
	*logbook
	// end is the time of its last tick, after which it had broken a condition of a rule, unless that is nil.
	end       time.Duration
	broken    *rule
	condition int
	err       error
}

// ride is a run in progress, with all that a snapshot must hold.
type ride struct {
	*scenario.Play
	lookout lookout
	// done is the steps that it has been given.
	done story `snapshot:"-"`
}

type checkpoint struct {
	ride  *ride
	saved *snapshot.Snapshot
	done  story
	at    time.Duration
}

// runner makes trials, one at a time. It goes on from a checkpoint where it can, which changes nothing but the speed.
type runner struct {
	*Target
	// room is how many bytes the checkpoints may take.
	room int
	// checkpoints are in the order of their last use.
	checkpoints []checkpoint
	// reached is what all its runs have.
	reached scenario.Reached
}

func newRunner(t *Target, room int) *runner {
	return &runner{Target: t, room: room, reached: scenario.NewReached(t.Program.Robot)}
}

// try makes a trial. If that breaks a rule that has alike, it makes it again without the last faults, to compare.
func (r *runner) try(ctx context.Context, t trial) outcome {
	o, played := r.run(ctx, t)
	if o.broken == nil || o.broken.alike == nil {
		return o
	}
	with := played.holding(o.broken.alike)
	// Earlier faults stay. They may have changed its whole job, so that it ends just as the last one comes.
	lastFaults := o.end - recovery - time.Second
	spared := slices.DeleteFunc(slices.Clone(t.story), func(s step) bool { return s.isFault() && s.end() >= lastFaults })
	twin, played := r.run(ctx, trial{story: spared, from: o.end, until: o.end})
	o.err = twin.err
	// A twin that ends early shows nothing. It does so if the robot has disarmed itself before a step would arm it.
	if twin.err != nil || twin.end < o.end || slices.Equal(with, played.holding(o.broken.alike)) {
		o.broken = nil
	}
	return o
}

func (r *ride) holding(conditions []int) (hold []bool) {
	for _, condition := range conditions {
		hold = append(hold, r.Holds(condition))
	}
	return hold
}

func (r *runner) run(ctx context.Context, t trial) (o outcome, played *ride) {
	played, o.err = r.resume(t)
	o.err = cmp.Or(o.err, ctx.Err())
	if o.err != nil {
		return o, nil
	}
	o.logbook = newLogbook(len(played.lookout.gauges))
	played.lookout.log = nil
	saves := t.base-played.Now >= worthSaving*played.Robot.Period
	for o.err == nil {
		if saves && played.Now+played.Robot.Period > t.base {
			r.save(played)
			saves = false
		}
		if played.Now >= t.from {
			played.lookout.log = o.logbook
		}
		var f *frame.Frame
		wasArmed, stops := played.Robot.Arming.Armed, played.StopsAsked
		f, o.err = played.tick(t.story, r.Length)
		if o.err != nil || played.wouldOverrule(f, wasArmed, played.StopsAsked-stops) {
			break
		}
		r.reached.Observe(f)
		o.end = f.Now
		o.broken, o.condition = played.judge(t.rules)
		if o.broken != nil || played.Over(f) || f.Now >= t.until {
			break
		}
		if f.Tick%256 == 0 {
			o.err = ctx.Err()
		}
	}
	return o, played
}

// tick gives the run the steps that are due, and runs a tick.
func (r *ride) tick(s story, length time.Duration) (*frame.Frame, error) {
	for len(r.done) < len(s) && r.Due(s[len(r.done)].at) {
		for _, written := range s[len(r.done)].written(length) {
			if err := r.Add(written.YAML(0)); err != nil {
				return nil, err
			}
		}
		r.done = s[:len(r.done)+1]
	}
	var faults uint64
	for i := range r.done {
		if r.Now < r.done[i].end() {
			faults |= 1 << (r.done[i].number % 64)
		}
	}
	f := r.Tick()
	r.lookout.watch(f, faults)
	return f, nil
}

// wouldOverrule reports whether one of the search's stops would arm a robot that something else has stopped.
// stops is how many the tick was asked for.
func (r *ride) wouldOverrule(f *frame.Frame, wasArmed bool, stops int) bool {
	pending := func(s step) bool { return s.key == keyStop && f.Now < s.end()+r.Robot.Period }
	return (stops > 1 || stops == 1 && !wasArmed) && slices.ContainsFunc(r.done, pending)
}

func (r *ride) judge(rules []*rule) (broken *rule, condition int) {
	for _, rule := range rules {
		for _, condition := range rule.conditions {
			if !r.Holds(condition) && !rule.excuses(r.done) {
				return rule, condition
			}
		}
	}
	return nil, 0
}

// resume returns a run that has gone as far along a trial's story as any checkpoint has.
func (r *runner) resume(t trial) (*ride, error) {
	best := -1
	for i, c := range r.checkpoints {
		if c.at <= t.from && c.leadsTo(t.story) && (best < 0 || c.at > r.checkpoints[best].at) {
			best = i
		}
	}
	if best < 0 {
		return r.start(t.story.upTo(beforeStart))
	}
	c := r.checkpoints[best]
	r.checkpoints = append(slices.Delete(r.checkpoints, best, best+1), c)
	c.saved.Restore()
	c.ride.done = c.done
	return c.ride, nil
}

func (c checkpoint) leadsTo(s story) bool {
	done := len(c.done)
	return len(s) >= done && slices.Equal(s[:done], c.done) && (len(s) == done || s[done].at >= c.at)
}

func (r *runner) start(setting story) (_ *ride, err error) {
	in := r.Scenario
	world, seed := setting.setting()
	if world != nil {
		if in, err = in.In(world); err != nil {
			return nil, err
		}
	}
	started := &ride{done: setting}
	started.Play = in.StartComparing(seed,
		func(c expr.Comparison) { started.lookout.addGauge(c, false) },
		func(c expr.Comparison) { started.lookout.addGauge(c, true) })
	started.lookout.begin(r.Program.Robot)
	if len(setting) == 0 { // most trials start here
		r.save(started)
	}
	return started, nil
}

func (r *runner) save(played *ride) {
	saved := snapshot.Take(played)
	r.checkpoints = append(r.checkpoints, checkpoint{played, saved, played.done, played.Now})
	most := min(max(r.room/(robotsWeight*saved.Size()), 1), mostCheckpoints)
	r.checkpoints = slices.Delete(r.checkpoints, 0, max(len(r.checkpoints)-most, 0))
}
