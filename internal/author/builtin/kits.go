package builtin

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/tickd/tickd/configs/kits"
)

const kitsDir = "configs/kits/"

// Kit is a robot that people buy.
type Kit struct {
	Name, Title string
	// scenarios names the lists in configs/kits/scenarios that make up its test file.
	scenarios string
	// world is what its world says besides the shared room.
	world string
}

// What a kit's world may add.
const (
	threeCells = "battery: 12V\n"
	circling   = "# Someone holds R1 and south, so it drives in a circle.\ngamepad: {r1: true, south: true}\n"
)

// Kits lists the kits.
func Kits() []Kit {
	return []Kit{
		{"alphabot2", "Waveshare AlphaBot2-Pi", "wheels roam corners eyes sonar follow buttons phone", ""},
		{"camjam3", "CamJam EduKit 3", "wheels roam corners gaps sonar spot phone", ""},
		{"donkey", "Donkey Car", "wheels pad phone", circling},
		{"freenove-4wd", "Freenove 4WD Smart Car", "wheels roam corners sonar follow battery phone", ""},
		{"freenove-mecanum", "Freenove 4WD Smart Car with mecanum wheels", "wheels roam corners sonar follow slide battery phone", ""},
		{"gopigo3", "GoPiGo3", "wheels square encoders short board battery phone", threeCells},
		{"jetbot", "Waveshare JetBot", "wheels pad battery phone", threeCells + circling},
		{"l298n-car", "A two-wheeled car on an L298N board", "wheels roam corners gaps sonar phone", ""},
		{"picar-x", "SunFounder PiCar-X", "wheels roam corners sonar follow buttons battery phone", ""},
		{"raspbot", "Yahboom Raspbot", "wheels roam corners sonar follow phone", ""},
		{"raspbot-v2", "Yahboom Raspbot V2", "wheels roam corners follow slide board key phone", ""},
		{"romi", "Pololu Romi 32U4", "wheels square encoders board buttons battery phone", ""},
		{"so-101", "SO-101 arm", "arm pick", ""},
		{"trilobot", "Pimoroni Trilobot", "wheels roam corners sonar buttons phone", ""},
		{"wave-rover", "Waveshare WAVE ROVER", "wheels square board battery phone", threeCells},
	}
}

func (k Kit) robot() Robot {
	stem := kitsDir + k.Name
	return Robot{File: stem + ".yaml", World: stem + ".world.yaml", Test: stem + ".test.yaml"}
}

// readKitFile reads a file of kitsDir, or makes a kit's world or its tests.
func readKitFile(name string) ([]byte, error) {
	for _, kit := range Kits() {
		switch name {
		case kit.Name + ".world.yaml":
			room, err := fs.ReadFile(kits.Files(), "shared/room.world.yaml")
			return append(room, kit.world...), err
		case kit.Name + ".test.yaml":
			return kit.tests()
		}
	}
	return fs.ReadFile(kits.Files(), name)
}

func (k Kit) tests() ([]byte, error) {
	text := fmt.Appendf(nil, "robot: %s.yaml\nworld: %[1]s.world.yaml\n\nscenarios:", k.Name)
	for name := range strings.FieldsSeq(k.scenarios) {
		list, err := fs.ReadFile(kits.Files(), "scenarios/"+name+".yaml")
		if err != nil {
			return nil, err
		}
		text = append(text, '\n')
		for line := range strings.Lines(string(list)) {
			if line != "\n" {
				line = "  " + line
			}
			text = append(text, line...)
		}
	}
	return text, nil
}
