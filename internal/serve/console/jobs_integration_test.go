//go:build integration

package console_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func waiter() string { return string(must(os.ReadFile("testdata/waiter.yaml"))) }

// choose picks an option of a list by typing its name.
func (p page) choose(selector, option string) {
	p.t.Helper()
	p.want(fmt.Sprintf("$$(%q).length", selector+":enabled"), "^1$")
	p.eval(fmt.Sprintf("$(%q).focus()", selector))
	p.press(option)
	p.want(fmt.Sprintf("$(%q).value", selector), "^"+option+"$")
}

func TestOrdersAndCalls(t *testing.T) {
	const report, stay = "[data-event=serve] .notice", "[data-field=stay]"
	d := run(t, waiter(), "--arm")
	p := open(t, link(d.address))
	p.sees("#work p", `^callunloadnot called yet\|queueserve0 of 2 waiting$`)
	p.sees("[data-event=serve] label > span", `^toplaces\|staya time, like 250ms\|hot$`)

	p.enter(stay, "2m")
	p.sees(report, "^Refused: .*stay must be a time")

	p.choose("[data-field=to]", "door")
	p.click("[data-field=hot]")
	p.enter(stay, "3s")
	p.sees(report, `^Sent serve to=door stay=3s hot=true\.$`)
	p.choose("[data-field=to]", "window")
	p.click("[data-field=hot]")
	p.click("[data-event=serve] button")
	p.sees("[data-queue=serve] :is(.summary, li)", `^2 of 2 waiting\|1. to=door stay=3s hot=true\|2. to=window stay=3s hot=false$`)
	p.click("[data-event=serve] button")
	p.sees(report, "^Refused: .*full")
	p.sees("#journal [data-kind=refused]", "serve: 1 did not fit")

	d.ask("set", "open", "true")
	p.sees("[data-call=unload] :is(.summary, li)", `^waits for a program\|at=door stay=3s$`)
	p.sees("#values :is([data-name='serve.to'], [data-name='queued(serve)'])", `^serve\.to`+`door\|queued\(serve\)1$`)
	p.sees("#journal [data-kind=call]", "unload: unserved.*unload: started: at = door, stay = 3")

	p.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.want("[document.documentElement.scrollWidth, $$('#work-panel .scrolls, #tune-panel .scrolls').map((e) => e.scrollWidth - e.clientWidth)]", "^360,0,0$")
	p.press(kb.Escape)
	p.sees("#work .summary", `^cancelled\|0 of 2 waiting$`)
	p.sees("#journal [data-kind=dropped]", "serve: the robot stopped: hot = false, stay = 3, to = window$")
}

func TestWhyACallFailedStaysText(t *testing.T) {
	d := run(t, strings.Replace(waiter(), ", attempts: forever}", "}\n    transitions: [{result: failure, to: sulk}]\n  sulk:", 1), "--arm")
	p := open(t, link(d.address))
	start(t, `(unload)`, "serve", "unload", "--socket", filepath.Join(d.dir, "socket"), "--", "sh", "-c", "echo '<img src=x>' >&2; exit 3")
	d.ask("set", "open", "true")
	d.ask("send", "serve", "to=door", "stay=1s", "hot=false")
	p.sees("[data-call=unload] :is(.summary, li)", `^failed\|at=door stay=1s\|.*<img src=x>`)
	p.sees("#reasons", "The last call, unload at=door stay=1s, failed: .*<img src=x>")
	p.sees("#journal [data-kind=call]", "^[^|]*unload: failed: .*<img src=x>")
	p.want("$$('img').length", "^0$")
}

func TestARowIsTunedAndPlotted(t *testing.T) {
	d := run(t, waiter())
	p := open(t, link(d.address))
	p.click("[aria-label='Plot home']")
	p.choose("[name=home]", "door")
	p.click("[aria-label='Set home']")
	p.sees("figure[data-name=home] :is(b, .scale span)", `^door\|door\|kitchen$`)
	p.want("$('figure[data-name=home] .line').getAttribute('d')", `^M[-.\d]+ 1.0000h0.*V0.0000$`)
	d.ask("set", "home", "window")
	p.want("$('[name=home]').value", "^window$")
}

func TestTenThousandRows(t *testing.T) {
	var rows strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&rows, "shelf%d: {x: 0m}, ", i)
	}
	d := run(t, strings.Replace(waiter(), "{kitchen:", "{"+rows.String()+"kitchen:", 1), "--arm")
	p := open(t, link(d.address))
	p.click("[data-field=to]")
	p.want("document.querySelectorAll('*').length < 1000", "true")
	p.press("f9999")
	p.want("[...$('[data-field=to]').list.options].map((o) => o.value)", "^shelf9999$")
	p.enter("[data-field=stay]", "1s")
	p.sees("[data-event=serve] .notice", `^Refused: .*f9999`)
	p.enter("[data-field=to]", "<img src=x onerror=window.hacked=1>")
	p.sees("[data-event=serve] .notice", "^Refused: .*<img src=x")
	p.want("[window.hacked, $$('img').length]", "^,0$")
	p.enter("[data-field=to]", "shelf9999")
	p.sees("[data-queue=serve] li", "^1. to=shelf9999 ")
	p.enter("[name=home]", "shelf42")
	p.sees("#values [data-name=home]", "^homeshelf42$")
}

// The second session starts with the totals of the first, which must not pass for news.
func TestReplayOfOrdersAndCalls(t *testing.T) {
	dir := t.TempDir()
	d := run(t, waiter(), "--record", dir)
	d.ask("set", "open", "true")
	live := open(t, link(d.address))
	for _, place := range []string{"window", "door"} {
		live.click("#arm")
		live.sees("#state", "^Armed$")
		live.choose("[data-field=to]", place)
		live.enter("[data-field=stay]", "1s")
		live.sees("[data-call=unload] :is(.summary, li)", `^waits for a program\|at=`+place)
		live.click("[data-event=serve] button")
		live.sees("[data-queue=serve] .summary", "^1 of 2")
		live.click("#stop")
		live.sees("#state", "^Disarmed$")
	}
	d.stop()

	second := must(filepath.Glob(filepath.Join(dir, "*.mcap")))[1]
	address, _ := start(t, `Console: (\S+)\n`, "replay", second, "--serve", "--listen", "127.0.0.1:0")
	p := open(t, address)
	p.sees("#state", "^Replay: armed$")
	p.want("$$('#journal li').map((e) => e.dataset.kind)", "^mode,armed$")
	p.want("$$('#marks *').map((e) => e.dataset.kind)", "^armed,mode,stopped$")
	p.click("[aria-label='Plot serve.to']")
	p.press(kb.End)
	p.sees("#journal [data-kind=dropped]", "^[^|]*to = door$")
	p.press(kb.ArrowLeft)
	p.sees("#work :is(.summary, li)", `^waits for a program\|at=door stay=1s\|1 of 2 waiting\|1. to=door stay=1s hot=false$`)
	p.sees("figure[data-name='serve.to'] b", "^door$")
	p.sees("#tune", "^$")
}
