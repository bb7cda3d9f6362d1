package base

import (
	"fmt"
	"math"
	"time"

	bb "github.com/tickd/tickd/bt/blackboard"
	"github.com/tickd/tickd/hardware"
)

// Speeds here are shares of the top speed, so that they compare with power.
const (
	// following is the share of its target below which a wheel is not following it.
	following = 0.25
	// clearly is a difference in speed that is more than noise.
	clearly = 0.1
	// response is the lag in seconds that a motor is allowed, so that a start does not wind up the integral.
	response = 0.08
)

// wheel is one side or one corner of a base: its motors and, if it has one, its encoder.
type wheel struct {
	board  *bb.Board
	motors []*bb.Output
	top    float64
	readiness

	distance, speed   *bb.Slot // the encoder's, or nil
	counted           *bb.Slot
	kp, ki            float64
	stalled, reversed func()
	// breakaway is how far feedback may raise the power above what the measured
	// speed accounts for. It overcomes friction, and keeps a false encoder from
	// running a motor up to full power.
	breakaway float64

	target, power      float64
	expected, integral float64
	doubted            time.Duration
}

// newPlainWheel returns one without an encoder.
func newPlainWheel(s hardware.Setup, option string) *wheel {
	return &wheel{board: s.Board(), motors: s.Own(option, "power"), top: s.Option("top_speed").Number, readiness: readinessOf(s, option)}
}

func newWheel(s hardware.Setup, side string) *wheel {
	w := newPlainWheel(s, side)
	option := side + "_encoder"
	w.distance = s.Need(option, "distance", bb.Metre)
	if w.distance == nil {
		return w
	}
	w.speed, w.counted = s.Need(option, "speed", bb.MetrePerSecond), s.Estimate(side+"_distance")
	w.counted.Set(bb.Unknown(), bb.Never)
	w.kp, w.ki = s.Option("kp").Number, s.Option("ki").Number
	w.breakaway = s.Option("breakaway").Number
	encoder := s.Option(option).Text
	w.stalled = s.Fault(side+"_stalled", fmt.Sprintf("the %s wheel has power but %s sees it hardly turn; it is held, or its motor or encoder is cut off", side, encoder))
	w.reversed = s.Fault(side+"_reversed", fmt.Sprintf("%s sees the %s wheel turn against its power; change invert on the encoder or on the motor", encoder, side))
	return w
}

func (w *wheel) closedLoop() bool { return w.speed != nil }

func (w *wheel) measured() float64 { return w.speed.Get() / w.top }

// roll returns how far it has gone since the last call.
func (w *wheel) roll() float64 {
	if !w.closedLoop() && w.waiting() {
		return 0
	}
	if !w.closedLoop() {
		return float64(w.power * float64(w.top*w.board.Dt().Seconds()))
	}
	before := w.counted.Get()
	w.counted.Set(w.distance.Get(), w.distance.At())
	if !bb.Known(before) {
		return 0
	}
	return w.counted.Get() - before
}

// drive sets the motors for a target speed.
func (w *wheel) drive(target float64, live bool) {
	if !live {
		target, w.expected = 0, 0
	}
	if target*w.target <= 0 {
		w.integral = 0
	}
	w.target, w.power = target, target
	if w.waiting() { // feedback would wind up, and it would leap away when it obeys
		w.expected, w.integral = 0, 0
	} else if w.closedLoop() {
		w.regulate()
	}
	for _, motor := range w.motors {
		motor.Set(w.power, w.board.Now())
	}
}

// regulate corrects the power. It never drives against the target, nor holds a
// wheel whose target is 0, so a limit on the base's speed also holds for its motors.
func (w *wheel) regulate() {
	dt := min(w.board.Dt().Seconds(), response) // missed ticks are not made up
	w.expected += (w.target - w.expected) * dt / (response + dt)
	if w.target == 0 {
		return
	}
	sign, asked := math.Copysign(1, w.target), math.Abs(w.target)
	lack := float64(sign * (w.expected - w.measured()))
	integral := w.integral + float64(w.ki*lack*dt)
	wanted := asked + float64(w.kp*lack) + integral
	power := min(max(wanted, 0), max(asked, w.breakaway+max(w.along(), 0)), 1)
	if (wanted-power)*lack <= 0 {
		w.integral = integral // it does not wind up against a bound
	}
	w.power = sign * power
}

// along returns its measured speed in the direction of its target.
func (w *wheel) along() float64 { return math.Copysign(1, w.target) * w.measured() }

// behind reports whether it is asked to turn, and does not follow.
func (w *wheel) behind() bool { return w.target != 0 && w.along() < following*math.Abs(w.target) }

// fault returns the stop for what seems wrong now, or nil. A wheel without power is never at fault.
func (w *wheel) fault() func() {
	switch {
	case math.Abs(w.power) < w.breakaway || w.waiting():
		return nil
	case w.along() < -clearly:
		return w.reversed
	case w.behind():
		return w.stalled
	}
	return nil
}

// echoes reports whether its encoder agrees with the other wheel's power clearly better than with its own.
func (w *wheel) echoes(other *wheel) bool {
	return math.Abs(w.measured()-other.power)+clearly < math.Abs(w.measured()-w.power)
}
