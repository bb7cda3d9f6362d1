// Package base turns a robot's speed and turn into the power of its wheels, and
// keeps track of where that has taken it.
package base

import (
	"math"
	"time"

	bb "github.com/tickd/tickd/bt/blackboard"
	"github.com/tickd/tickd/hardware"
)

// Differential declares the device type differential.
func Differential() hardware.DeviceType {
	return hardware.DeviceType{
		Name: "differential", Help: "A base that steers by running its left and right wheels at different speeds. With encoders it holds each wheel to its speed, stops the robot if one does not follow, and reckons its pose from them; without, from the commands that passed the gate. While an encoder is unknown, the tick is blind and the pose waits.",
		Options: []bb.Option{
			{Name: "left", Kind: bb.Device, List: true, Required: true, Help: "The motors on the left. They can then be read but not commanded."},
			{Name: "right", Kind: bb.Device, List: true, Required: true, Help: "The motors on the right."},
			trackOption(),
			topSpeedOption(),
			accelerationOption("speed"),
			decelerationOption(),
			turnAccelerationOption(),
			{Name: "left_encoder", Kind: bb.Device, Help: "The encoder on the left."},
			{Name: "right_encoder", Kind: bb.Device, Help: "The encoder on the right."},
			gyroOption(),
			{Name: "kp", Default: "0.5", Max: 100, Help: "With encoders, the power added for a lack of speed, both as shares of full scale. Too much, and the wheels judder."},
			{Name: "ki", Default: "5", Max: 1000, Help: "The same, added up each second. Too much, and the speed swings."},
			{Name: "breakaway", Unit: bb.Ratio, Default: "40%", Min: 0.05, Max: 1, Help: "With encoders, the most power that is added to a wheel to get it turning. Too little, and friction or a slope holds it; too much, and it races when its encoder dies."},
			{Name: "stall_time", Unit: bb.Second, Default: "500ms", Min: 0.05, Max: 3600, Help: "With encoders, how long a wheel with the breakaway power or more may make less than a quarter of its speed before the robot stops. Allow for the time it takes to reverse."},
			radiusOption(),
		},
		Readings: append(poseFields(),
			hardware.Field{Name: "left_distance", Unit: bb.Metre, Help: "With encoders, the left one's distance when the pose was last reckoned."},
			hardware.Field{Name: "right_distance", Unit: bb.Metre, Help: "The right one's."},
			gyroField(), lagField(), readyField()),
		Outputs: []hardware.Field{
			{Name: "speed", Unit: bb.MetrePerSecond, Help: "Forward. Its full scale is top_speed."},
			{Name: "turn", Unit: bb.RadianPerSecond, Help: "To the left. Its full scale is a spin at full power."},
		},
		Is: hardware.Base, Model: newDifferentialModel,
		Build: buildDifferential,
	}
}

func buildDifferential(s hardware.Setup) {
	top := s.Option("top_speed").Number
	d := &differential{
		pose:  newPose(s),
		speed: s.Output("speed"), turn: s.Output("turn"),
		left: newWheel(s, "left"), right: newWheel(s, "right"), gyro: newGyro(s),
		track: s.Option("track").Number, stallTime: s.Option("stall_time").Duration(),
	}
	d.motorsReady = newReadyReport(s, "left", "right")
	d.speed.Min, d.speed.Max = -top, top
	d.speed.Acceleration, d.speed.Deceleration = s.Option("acceleration").Number, s.Option("deceleration").Number
	d.turn.Max = 2 * top / d.track
	d.turn.Min, d.turn.Acceleration = -d.turn.Max, s.Option("turn_acceleration").Number
	// One side alone gives half the speed, and half of a spin.
	for _, motor := range d.left.motors {
		s.Link(motor, d.speed, top/2)
		s.Link(motor, d.turn, -d.turn.Max/2)
	}
	for _, motor := range d.right.motors {
		s.Link(motor, d.speed, top/2)
		s.Link(motor, d.turn, d.turn.Max/2)
	}
	switch left, right := s.Option("left_encoder"), s.Option("right_encoder"); {
	case left.Given != right.Given:
		s.Fail("", "a base needs an encoder on both sides, or on neither", "give it left_encoder and right_encoder")
	case left.Given && left.Text == right.Text:
		s.Fail("right_encoder", right.Text+" is already the left encoder", "each side needs its own")
	case left.Given:
		d.lag = newLagMeter(s)
		d.swapped = s.Fault("swapped", "the left wheel's encoder follows the right wheel, and the other way round; exchange left_encoder and right_encoder, unless both are reversed")
	}
	s.Couple(d)
}

type differential struct {
	pose
	speed, turn *bb.Output
	left, right *wheel
	gyro        gyro
	motorsReady readyReport
	lag         *lagMeter // or nil
	track       float64
	stallTime   time.Duration
	swapped     func()
}

func (d *differential) Sense() {
	d.motorsReady.update()
	if d.left.closedLoop() {
		d.watch(d.left)
		d.watch(d.right)
		if !bb.Known(d.left.distance.Get() + d.right.distance.Get()) {
			return // the counts go on, so the pose catches up when they are back
		}
	}
	left, right := d.left.roll(), d.right.roll()
	if d.lag != nil {
		d.lag.measure([2]*wheel{d.left, d.right}, [2]float64{left, right})
	}
	parked := left == 0 && right == 0 && d.left.power == 0 && d.right.power == 0
	d.advance((left+right)/2, 0, d.gyro.correct((right-left)/d.track, parked))
}

// watch stops the robot once a wheel has been at fault for the stall time.
func (d *differential) watch(w *wheel) {
	stop := w.fault()
	if d.left.echoes(d.right) && d.right.echoes(d.left) {
		stop = d.swapped
	}
	if stop == nil {
		if !w.behind() { // a dip in its power only pauses the count, or steering would hide a dead encoder
			w.doubted = 0
		}
		return
	}
	w.doubted += d.board.Dt()
	if w.doubted >= d.stallTime {
		stop()
	}
}

func (d *differential) Mix(live bool) {
	if d.lag != nil {
		d.lag.mixed(live)
	}
	forward, spin := d.speed.Get()/d.speed.Max, d.turn.Get()/d.turn.Max
	// Scaling both wheels keeps the curve when one of them runs out of power.
	scale := max(1, math.Abs(forward)+math.Abs(spin))
	d.left.drive((forward-spin)/scale, live)
	d.right.drive((forward+spin)/scale, live)
}
