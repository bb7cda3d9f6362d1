package scenario

import (
	"slices"
	"time"

	"github.com/tickd/tickd/bt"
	bb "github.com/tickd/tickd/bt/blackboard"
	"github.com/tickd/tickd/hardware"
	"github.com/tickd/tickd/internal/tick/description"
	"github.com/tickd/tickd/internal/tick/frame"
)

// Conduct declares what a test can read of how the robot behaves. A robot's own names come before these.
func Conduct() []hardware.Field {
	return []hardware.Field{
		{Name: "robot.resting", Unit: bb.Bool, Help: "Whether no motor is driven, and no servo is told to move."},
		{Name: "robot.blind", Unit: bb.Bool, Help: "Whether the tick decided on an unknown value."},
		{Name: "robot.limited", Unit: bb.Bool, Help: "Whether one of safety's limits changed an output."},
		{Name: "robot.mode_changes", Help: "How often the mode has changed in the last second, while it was armed."},
		{Name: "robot.unrecovered", Unit: bb.Second, Help: "How long ago a fault ended, if the robot is armed and has not got over it: " +
			"it was moving and still rests, with no call in progress, or it could see and is still blind. " +
			"Otherwise 0s, and also if it rests because it has arrived: its mode succeeded as it moved. A fault is an unplug, a stall, a force or a glitch."},
	}
}

// settling is how long after a fault the robot may still be coming to rest because of it.
const settling = time.Second

// handover is the most time from a mode's last movement to the transition on its result: two ticks at the lowest rate.
const handover = 100 * time.Millisecond

// conduct works out the values that [Conduct] declares.
type conduct struct {
	robot  *description.Robot    `snapshot:"-"`
	movers []*description.Output `snapshot:"-"`
	// last is what they were in the last tick.
	last           []float64
	resting, blind bool
	lastMoved      time.Duration

	mode    int32
	changes []time.Duration

	// wasMoving and wasSighted are how it was before the fault that it has yet to get over.
	wasMoving, wasSighted bool
	faultEnded            time.Duration
}

func newConduct(r *description.Robot) *conduct {
	c := &conduct{robot: r, resting: true, mode: frame.None}
	for _, d := range r.Devices {
		if d.Is(hardware.Motor | hardware.Servo | hardware.Base) {
			c.movers = append(c.movers, d.Outputs...)
		}
	}
	c.last = make([]float64, len(c.movers))
	return c
}

// append adds the values after a tick to a list.
func (c *conduct) append(values []float64, f *frame.Frame, faulty bool) []float64 {
	if faulty {
		c.wasMoving = c.wasMoving || !c.resting
		c.wasSighted = c.wasSighted || !c.blind
		c.faultEnded = f.Now
	}
	c.resting, c.blind = c.rests(f), f.Blind != frame.None
	if !c.resting {
		c.lastMoved = f.Now
	}
	if c.arrived(f) {
		c.wasMoving = false
	}
	values = append(values, bb.FromBool(c.resting), bb.FromBool(c.blind), bb.FromBool(f.Biting != frame.None))
	return append(values, float64(c.modeChanges(f)), c.unrecovered(f).Seconds())
}

func (c *conduct) rests(f *frame.Frame) bool {
	resting := true
	for i, output := range c.movers {
		value, rest := f.Values[output.Index], output.Rest
		if output.Holds || !bb.Known(rest) {
			rest = c.last[i]
		}
		resting = resting && (value == rest || !bb.Known(value))
		c.last[i] = value
	}
	return resting
}

// arrived reports whether a mode that was moving the robot has just ended in success.
func (c *conduct) arrived(f *frame.Frame) bool {
	return f.Now-c.lastMoved <= handover && slices.ContainsFunc(f.Notes, func(note int32) bool {
		transition := c.robot.Notes[note].Transition
		return transition != nil && transition.Result == bt.Success
	})
}

func (c *conduct) modeChanges(f *frame.Frame) int {
	if f.Armed && c.mode != frame.None && f.Mode != c.mode {
		c.changes = append(c.changes, f.Now)
	}
	c.mode = f.Mode
	c.changes = slices.DeleteFunc(c.changes, func(at time.Duration) bool { return at <= f.Now-time.Second })
	return len(c.changes)
}

func (c *conduct) unrecovered(f *frame.Frame) time.Duration {
	since := f.Now - c.faultEnded
	calling := slices.ContainsFunc(f.Calls, func(call frame.Call) bool { return call.State.InProgress() })
	if f.Armed && (c.wasMoving && c.resting && !calling || c.wasSighted && c.blind) {
		return since
	}
	if !f.Armed || since > settling {
		c.wasMoving, c.wasSighted = false, false
	}
	return 0
}
