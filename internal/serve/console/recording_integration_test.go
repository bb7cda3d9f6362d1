//go:build integration

package console_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	bb "github.com/tickd/tickd/bt/blackboard"
	"github.com/tickd/tickd/internal/load/compile"
	"github.com/tickd/tickd/internal/record/recording"
	"github.com/tickd/tickd/internal/record/replay"
	"github.com/tickd/tickd/internal/serve/api"
)

// traced is a line of --trace.
type traced struct {
	Tick        int
	Time        float64
	Mode        string
	Values      map[string]json.RawMessage
	Transitions []struct {
		From, To, On, At string
		With             map[string]json.RawMessage
	}
}

// recordPatrol records and traces one run, in which the patrol goes home, charges and leaves again.
func recordPatrol(t *testing.T) (file string, trace []traced) {
	dir := t.TempDir()
	traceFile := filepath.Join(dir, "trace.jsonl")
	demo := exec.Command(tickd, "demo", "patrol", "--fast", "--for", "70s", "--record", dir, "--trace", traceFile)
	if out, err := demo.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for line := range strings.Lines(string(must(os.ReadFile(traceFile)))) {
		var tick traced
		if err := json.Unmarshal([]byte(line), &tick); err != nil {
			t.Fatal(err)
		}
		trace = append(trace, tick)
	}
	return must(filepath.Glob(filepath.Join(dir, "*.mcap")))[0], trace
}

// shows reports whether a value as the page writes it, to four digits, is one of the trace.
func shows(text string, value json.RawMessage) bool {
	var want float64
	if string(value) == "null" {
		return text == "unknown"
	} else if json.Unmarshal(value, &want) != nil {
		return text == string(value)
	}
	got, err := bb.Parse(text)
	return err == nil && math.Abs(got.Number-want) <= 0.00051*math.Abs(want)+1e-9
}

func (p page) wantValuesOf(tick traced) {
	p.t.Helper()
	p.sees("#facts", fmt.Sprintf(`%s .*tick %d$`, tick.Mode, tick.Tick))
	var shown map[string]string
	rows := p.eval(`JSON.stringify(Object.fromEntries($$('#values [data-name]').map((row) => [row.dataset.name, row.cells[1].textContent])))`)
	if err := json.Unmarshal([]byte(rows), &shown); err != nil || len(shown) != len(tick.Values) {
		p.t.Fatalf("the page has %s, and the trace %d values (%v)", rows, len(tick.Values), err)
	}
	for name, value := range tick.Values {
		if !shows(shown[name], value) {
			p.t.Errorf("in tick %d, %s is %s on the page, and %s in the trace", tick.Tick, name, shown[name], value)
		}
	}
}

func (p page) wantTransitionOf(tick traced) {
	p.t.Helper()
	if len(tick.Transitions) != 1 {
		p.t.Fatalf("the mode changes in tick %d, which has the transitions %v", tick.Tick, tick.Transitions)
	}
	fired := tick.Transitions[0]
	on, at := regexp.QuoteMeta(fired.On), regexp.QuoteMeta(fired.At)
	p.sees("#reasons p", fmt.Sprintf(`In this tick it went to %s, from %s on %s \(%s\)`, fired.To, fired.From, on, at))
	p.sees("#journal [data-kind=mode]", fmt.Sprintf(`^%.2fsmode%s: from %s on %s \(%s\)`, tick.Time, tick.Mode, fired.From, on, at))
	p.want("$('#journal [data-kind=mode] code').textContent", "^"+on+"$")
	triggers := strings.ReplaceAll(on, ", when: ", " · when: ") // as a drawing lists them
	p.sees("#tree [data-state=fired]", "^to "+fired.To+triggers+"fired$")
	for _, script := range []string{
		"$$('#reasons p').find((line) => line.textContent.startsWith('In this tick')).textContent.slice(0, -1)",
		"$('#journal [data-kind=mode]').textContent",
	} {
		line := p.eval(script)
		for name, value := range fired.With {
			_, rest, _ := strings.Cut(line, " "+name+" = ")
			text, _, _ := strings.Cut(rest, ",")
			if !shows(text, value) {
				p.t.Errorf("the trace has %s = %s, and the page says: %s", name, value, line)
			}
		}
	}
}

func TestARecordingAgreesWithTheTraceAtEachChangeOfMode(t *testing.T) {
	file, trace := recordPatrol(t)
	address, _ := start(t, `Console: (\S+)\n`, "replay", file, "--serve", "--listen", "127.0.0.1:0")
	p := open(t, address)
	p.sees("#state, #survey", "^Replay: armed$")

	var modes []string
	for i := 1; i < len(trace)-2; i++ {
		tick := trace[i]
		if tick.Mode == trace[i-1].Mode {
			continue
		}
		modes = append(modes, tick.Mode)
		p.eval(fmt.Sprintf(`$('#marks [data-kind=mode][title^="%vs "]').click()`, tick.Time))
		p.wantValuesOf(tick)
		p.wantTransitionOf(tick)

		// A pose is recorded in only one of five ticks.
		p.press(kb.ArrowRight)
		p.wantValuesOf(trace[i+1])
		p.sees("#reasons p", fmt.Sprintf(`It came there at %.2fs, .*%s`, tick.Time, regexp.QuoteMeta(tick.Transitions[0].At)))
		p.want("$$('#plots path.line').map((line) => line.getAttribute('d').match(/([-\\d.]+)[ V][-\\d.]+$/)[1])", `^(0\.000,?)+$`)
	}
	if got := strings.Join(modes, " "); !strings.Contains(got, "out/returning out/docking charging leaving out/patrolling") {
		t.Errorf("the patrol went through only %s", got)
	}

	p.enter("#find", "battery_low")
	p.sees("#tree .match", "^to returningwhen: battery_low$")
}

func TestARecordingOpensBeforeItHasBeenReadThrough(t *testing.T) {
	file, trace := recordPatrol(t)
	session := must(recording.Open(file, compile.BuiltIn()))
	t.Cleanup(func() { session.Close() })
	recorded := must(replay.Browse(session))
	server := httptest.NewServer(api.Recorded(recorded))
	t.Cleanup(server.Close)

	// A script that does not say ?wait=false gets every mark, however early it asks.
	whole := make(chan []byte, 1)
	go func() {
		defer close(whole)
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/api/v1/robot", nil))
		if response, err := server.Client().Do(request); err == nil {
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			whole <- body
		}
	}()

	// This is one tick after a recorded pose.
	const tick = 3448
	p := open(t, server.URL+"/#t=68.96")
	p.sees("#facts, #survey", fmt.Sprintf(`tick %d\|Finding the marks: \d%%`, tick))
	p.sees(`#values [data-name="base.x"] td:last-child, #room-facts`, `20ms old.*20ms$|^20ms\|.*20ms old`)
	p.sees("#reasons p", "Estimates such as base.x are 20ms old here")
	const marks = "$$('#marks *').map((e) => e.dataset.kind + ' ' + e.title)"
	p.want(marks, "^unread not read yet,armed [^,]*,mode ")
	if strings.Contains(p.eval(marks), "out/returning") {
		t.Errorf("the marks are there before they are read: %s", p.eval(marks))
	}

	recorded.Survey(t.Context())
	p.want(marks, "^armed .*mode out/returning")
	p.sees("#survey", "^$")
	p.sees(`#values [data-name="base.x"] td:last-child`, "^$")
	p.wantValuesOf(trace[tick])
	if body := string(<-whole); !strings.Contains(body, "from out/patrolling on") {
		t.Errorf("a script's timeline lacks the change to returning: %s", body)
	}
}
