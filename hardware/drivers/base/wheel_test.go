package base_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tickd/tickd/hardware/boardtest"
	"github.com/tickd/tickd/hardware/sim"
	"github.com/tickd/tickd/internal/testkit/rigtest"
	"github.com/tickd/tickd/internal/tick/frame"
	"github.com/tickd/tickd/internal/view"
)

const (
	encoders = "left_encoder: port, right_encoder: starboard"
	fitted   = `
devices:
  base: {type: differential, left: left, right: right, track: 20cm, top_speed: 0.5m/s, ` + encoders + `}
  left: {type: motor, bridge: tb6612, pwm: GPIO12, in1: GPIO5, in2: GPIO6}
  right: {type: motor, bridge: tb6612, pwm: GPIO13, in1: GPIO20, in2: GPIO21}
  port: {type: encoder, a: GPIO23, b: GPIO24, counts: 600, diameter: 65mm}
  starboard: {type: encoder, a: GPIO17, b: GPIO27, counts: 600, diameter: 65mm, invert: true}
  estop: {type: button, pin: GPIO26}
safety: {stop_when: {estop: estop.pressed}}
params: {v: 0m/s, w: 0rad/s}
start: run
modes: {run: {run: {drive: {speed: v, turn: w}}}}`
)

func hall(left, right sim.Wheel) sim.World {
	return sim.World{Width: 40, Depth: 40, Start: sim.Pose{Point: sim.Point{X: 20, Y: 20}}, LeftWheel: left, RightWheel: right}
}

func command(run *rigtest.Run, speed, turn float64) {
	run.Set("v", speed)
	run.Set("w", turn)
	run.Arm()
}

func TestEncodersHoldUnequalWheelsToAStraightLine(t *testing.T) {
	world := hall(sim.Wheel{Drag: 0.25}, sim.Wheel{Drag: -0.1})
	for _, rate := range []string{"20Hz", "100Hz", "1kHz"} {
		run, board := rigtest.InWorld(t, "rate: "+rate+fitted, world, 1)
		command(run, 0.25, 0)
		fastest := 0.0
		run.For(4*time.Second, func() { fastest = max(fastest, board.Truth().Speed) })
		truth := board.Truth()
		if !rigtest.Near(truth.Speed, 0.25, 0.002) || fastest > 0.26 || math.Abs(truth.Heading) > 0.15 {
			t.Errorf("at %s: got %+v, and at most %vm/s", rate, truth, fastest)
		}
		run.WantNear("base.x", truth.X-20, 0.005)
		run.WantNear("base.y", truth.Y-20, 0.005)
		run.WantNear("base.heading", truth.Heading, 0.005)
	}
	run, board := rigtest.InWorld(t, strings.Replace(fitted, encoders, "", 1), world, 1)
	command(run, 0.25, 0)
	if run.For(4 * time.Second); board.Truth().Heading < 1.5 {
		t.Errorf("without encoders it should veer, but got %+v", board.Truth())
	}
}

func TestASoundBaseIsNeverAtFault(t *testing.T) {
	commands := [][2]float64{{0.5, 0}, {-0.5, 0}, {0, 5}, {0, -5}, {0.003, 0}, {0.25, 2.5}, {0.25, -2.5}, {0, 0}, {-0.05, 0.1}}
	for _, each := range []time.Duration{10 * time.Millisecond, 70 * time.Millisecond, time.Second} {
		run, _ := rigtest.InWorld(t, fitted, hall(sim.Wheel{Drag: 0.45}, sim.Wheel{}), 1)
		for i := 0; run.Now < 9*time.Second; i++ {
			command(run, commands[i%len(commands)][0], commands[i%len(commands)][1])
			run.For(each, func() {
				if !run.Frame.Armed {
					t.Fatalf("changing every %v, it was stopped at %v by %s", each, run.Now, run.Reason())
				}
			})
		}
	}
}

func TestAFalseEncoderGivesAStopThatNamesTheWheelAndNoRunToFullPower(t *testing.T) {
	tests := []struct {
		name, written, unplug string
		left                  sim.Wheel
		want                  string
	}{
		{name: "left reversed", written: strings.Replace(fitted, "65mm}", "65mm, invert: true}", 1), want: "left_reversed:base"},
		{name: "right reversed", written: strings.Replace(fitted, ", invert: true", "", 1), want: "right_reversed:base"},
		{name: "swapped", written: strings.Replace(fitted, encoders, "left_encoder: starboard, right_encoder: port", 1), left: sim.Wheel{Drag: 0.05}, want: "swapped:base"},
		{name: "dead", written: fitted, unplug: "starboard", want: "right_stalled:base"},
		{name: "motor cut off", written: fitted, unplug: "left", want: "left_stalled:base"},
		{name: "wheel held", written: fitted, left: sim.Wheel{Drag: 1}, want: "left_stalled:base"},
	}
	for _, tt := range tests {
		for _, c := range [][2]float64{{0.05, 0}, {0.25, 0}, {-0.35, 0}, {0, 1.5}, {0.2, 0.5}} {
			run, board := rigtest.Miswired(t, tt.written, fitted, hall(tt.left, sim.Wheel{}), 1)
			if tt.unplug != "" {
				if err := board.Plug(tt.unplug, false); err != nil {
					t.Fatal(err)
				}
			}
			command(run, c[0], c[1])
			most := 0.0
			for run.Tick(); run.Frame.Armed && run.Now < 2*time.Second; run.Tick() {
				most = max(most, math.Abs(run.Get("left.power")), math.Abs(run.Get("right.power")))
			}
			if run.Reason() != tt.want || most > 0.95 || tt.name != "swapped" && most > max(2*math.Abs(c[0])+0.2*c[1], 0.4)+0.01 {
				t.Errorf("%s, driving %v: stopped by %q at %v, with a power of up to %.2f", tt.name, c, run.Reason(), run.Now, most)
			}
			run.Want("left.power", 0)
			run.Want("right.power", 0)
		}
	}
}

// Steering against the swerve lowers the wheel's target again and again, and each fall dips its power.
func TestADeadEncoderIsNoticedThoughItsWheelsTargetKeepsFalling(t *testing.T) {
	for _, each := range []time.Duration{150 * time.Millisecond, 300 * time.Millisecond} {
		for _, speed := range []float64{0.18, -0.15} {
			run, board := rigtest.InWorld(t, fitted, hall(sim.Wheel{}, sim.Wheel{}), 1)
			if err := board.Plug("port", false); err != nil {
				t.Fatal(err)
			}
			command(run, speed, 0)
			for run.Tick(); run.Frame.Armed && run.Now < 1500*time.Millisecond; run.For(each) {
				run.Set("v", 0.9*run.Get("v"))
			}
			if run.Reason() != "left_stalled:base" {
				t.Errorf("from %v m/s, falling every %v: stopped by %q at %v", speed, each, run.Reason(), run.Now)
			}
		}
	}
}

func TestBreakawayIsTheMostPowerThatADeadEncodersWheelGets(t *testing.T) {
	for option, want := range map[string]float64{"": 0.4, ", breakaway: 15%": 0.15, ", breakaway: 25%": 0.25, ", breakaway: 70%": 0.7} {
		for _, speed := range []float64{0.05, -0.06} {
			robot := strings.Replace(fitted, encoders, encoders+option, 1)
			run, board := rigtest.InWorld(t, robot, hall(sim.Wheel{}, sim.Wheel{}), 1)
			if err := board.Plug("port", false); err != nil {
				t.Fatal(err)
			}
			command(run, speed, 0)
			most := 0.0
			run.For(3*time.Second, func() { most = max(most, math.Abs(run.Get("left.power"))) })
			if !rigtest.Near(most, want, 1e-9) || run.Reason() != "left_stalled:base" {
				t.Errorf("with %q at %v m/s: got a power of up to %v, want %v; stopped by %q", option, speed, most, want, run.Reason())
			}
		}
	}
}

// pushLeft turns the left wheel forward by hand: 400 counts in 0.8 s.
func pushLeft(run *rigtest.Run, board *boardtest.Board) {
	for i := range 400 {
		board.Drive(23+i%2, i%4 >= 2, run.Now+time.Duration(i+1)*2*time.Millisecond)
	}
}

const pushed = 400 * math.Pi * 0.065 / 600

func TestWheelsTurnedByHandDuringAnEmergencyStop(t *testing.T) {
	run, board := rigtest.OnBoard(t, fitted)
	start := func() (powers [30]float64) {
		command(run, 0.1, 0)
		for i := range powers {
			run.Tick()
			powers[i] = run.Get("left.power")
		}
		return powers
	}
	first := start()
	if first[29] <= first[0] {
		t.Fatalf("the integral has not grown: %v", first)
	}
	resting := func() {
		run.Want("left.power", 0)
		run.Want("right.power", 0)
	}
	board.Drive(26, false, run.Now)
	pushLeft(run, board)
	run.For(time.Second, resting)
	board.Drive(26, true, run.Now)
	run.For(time.Second, resting)
	run.Want("base.travelled", pushed/2)
	run.Want("base.heading", -pushed/0.2)
	if again := start(); again != first {
		t.Errorf("it did not start afresh:\n got %v\nwant %v", again, first)
	}
}

func TestAWheelThatTurnsWithNoCommandIsNeitherFoughtNorAFault(t *testing.T) {
	run, board := rigtest.OnBoard(t, fitted)
	command(run, 0, 0)
	run.Tick()
	pushLeft(run, board)
	run.For(time.Second, func() {
		run.Want("left.power", 0)
		run.Want("armed", 1)
	})
}

func TestWhileAnEncoderIsUnknownTheWheelsRestAndThePoseWaits(t *testing.T) {
	run, board := rigtest.OnBoard(t, fitted)
	run.Tick()
	board.Fail("GPIO17", errors.New("gone"))
	run.For(200 * time.Millisecond)
	command(run, 0.3, 0)
	pushLeft(run, board)
	run.For(time.Second, func() {
		run.Want("left.power", 0)
		run.Want("base.travelled", 0)
	})
	if blind := view.BlindnessOf(run.Robot.Description, run.Frame); blind == nil || blind.Reading != "starboard.distance" {
		t.Errorf("got blindness %v", blind)
	}
	board.Fail("GPIO17", nil)
	run.For(300 * time.Millisecond)
	run.Want("base.travelled", pushed/2)
	if run.Frame.Blind != frame.None || run.Get("left.power") == 0 {
		t.Error("it did not go on")
	}
}

func TestMistakesInNamingEncoders(t *testing.T) {
	for options, want := range map[string]string{
		"left_encoder: port":                       "on both sides, or on neither",
		"left_encoder: port, right_encoder: port":  "port is already the left encoder",
		"left_encoder: port, right_encoder: estop": "estop has no reading called distance",
		"left_encoder: port, right_encoder: stbd":  `unknown device "stbd"`,
	} {
		if _, err := rigtest.Compile(strings.Replace(fitted, encoders, options, 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", options, err, want)
		}
	}
}

func TestAnEncoderThatIsPluggedInAgainWorksAfterANewArm(t *testing.T) {
	run, board := rigtest.InWorld(t, fitted, hall(sim.Wheel{}, sim.Wheel{}), 1)
	for _, plugged := range []bool{true, false, true} {
		if err := board.Plug("port", plugged); err != nil {
			t.Fatal(err)
		}
		command(run, 0.25, 0)
		if run.For(2 * time.Second); run.Frame.Armed != plugged {
			t.Errorf("plugged is %v, but armed is %v", plugged, run.Frame.Armed)
		}
	}
	run.WantNear("port.speed", 0.25, 0.002)
}
