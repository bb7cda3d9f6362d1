package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tickd/tickd/internal/simulate/scenario"
	"github.com/tickd/tickd/internal/tick/frame"
)

// Target is a scenario to search in, and the rules to judge it by.
type Target struct {
	*scenario.Scenario
	rules []*rule
	// busiest is the most steps that one second may have.
	busiest int
	// builtIn says that tickd wrote the scenario and its rules.
	builtIn bool
}

// rule is something that must always be so. It is reported once, whichever of its conditions is broken.
type rule struct {
	// title says what it is to break it.
	title string
	// conditions and alike are places among the scenario's always.
	conditions []int
	// alike are for a rule about what faults do. If they come out the same in a run
	// that lacks the last faults, then those were not the cause, and the rule does not count as broken.
	alike []int
	// excused are the kinds of disturbance after which it need not hold.
	excused []string
}

func (r *rule) excuses(done story) bool {
	return slices.ContainsFunc(done, func(s step) bool { return slices.Contains(r.excused, s.kind) })
}

// ForScenario makes each always of a scenario a rule.
func ForScenario(s *scenario.Scenario) *Target {
	t := &Target{Scenario: s, busiest: mostSteps}
	for i := range s.Rules() {
		title := "broken"
		if len(s.Rules()) > 1 {
			title = fmt.Sprintf("rule %d broken", i+1)
		}
		t.rules = append(t.rules, &rule{title: title, conditions: []int{i}})
	}
	return t
}

// Limits say when a search ends, if it has not broken every rule. One that is zero does not count.
type Limits struct {
	Runs int
	For  time.Duration
}

// Options are those of one search.
type Options struct {
	Limits
	Seed uint64
	// Uniform makes it try one to eight disturbances at any times, and learn nothing. It is there to be compared with.
	Uniform bool
	// These may be nil. Progress is called before each run, and Shrinking before a finding is shrunk, which may take a while.
	Shrinking func()
	Found     func(Finding)
	Progress  func(Tally)
}

// Finding is a run that breaks a rule.
type Finding struct {
	// Text is the run as an item of a test file's scenarios, and Scenario is what that reads as.
	Text     string
	Scenario *scenario.Scenario
	Failure  *scenario.Failure
	// Runs is how many it took to find, and Steps how many disturbances are left in it.
	Runs, Steps int
	// Rough says that its shrinking was interrupted.
	Rough bool

	variation scenario.Variation
}

// Report is the end of a search.
type Report struct {
	Tally
	Findings []Finding
	// Unbroken counts the rules that held.
	Unbroken int
	Reached  scenario.Reached
	// Unrepeated counts the runs that broke a rule, but not when they were run again as a scenario.
	Unrepeated int
}

// Search looks for a way to break each rule. When ctx ends, it returns what it has.
func (t *Target) Search(ctx context.Context, options Options) (Report, error) {
	inTime := ctx // a finding is shrunk even if that takes longer
	if options.For > 0 {
		var cancel func()
		inTime, cancel = context.WithTimeout(ctx, options.For)
		defer cancel()
	}
	s := newSearch(t, meansOf(t.Scenario), options.Seed)
	s.uniform = options.Uniform
	more := func(planned int) bool {
		if options.Progress != nil {
			options.Progress(s.Tally)
		}
		return options.Runs == 0 || planned < options.Runs
	}
	var report Report
	err := s.run(inTime, more, func(tried trial, o outcome) error {
		if options.Shrinking != nil {
			options.Shrinking()
		}
		finding, err := t.confirm(shrink(ctx, t, options.Seed, tried.story, o))
		switch {
		case err != nil:
			return err
		case finding.Failure == nil:
			report.Unrepeated++
			return nil
		}
		s.retire(o.broken)
		finding.Runs, finding.Rough = s.Runs, ctx.Err() != nil
		report.Findings = append(report.Findings, finding)
		if options.Found != nil {
			options.Found(finding)
		}
		return nil
	})
	if errors.Is(err, inTime.Err()) {
		err = nil
	}
	report.Tally, report.Unbroken, report.Reached = s.Tally, len(s.unbroken), s.reached
	return report, err
}

// aftermath is how long a finding's scenario goes on after the failure, so that a mend which only delays it does not pass.
const aftermath = 3 * time.Second

// confirm writes a story as a scenario, and runs that from the start as `tickd test` would.
func (t *Target) confirm(s story, o outcome) (f Finding, err error) {
	v := scenario.Variation{
		Name: t.Name + ": " + o.broken.title, Rule: t.Rules()[o.condition],
		Length: min((o.end + aftermath).Round(time.Second), t.Length),
	}
	v.World, v.Seed = s.setting()
	for _, step := range s {
		if step.key != keySeeds {
			f.Steps++
		}
		v.Steps = append(v.Steps, step.written(v.Length)...)
	}
	f.Text, f.variation = t.Write(v), v
	if f.Scenario, err = t.Reread(findingFile, f.Text); err != nil {
		return f, fmt.Errorf("tickd wrote a scenario that it cannot read, which is a bug:\n%s%w", f.Text, err)
	}
	f.Failure = f.Scenario.Run(v.Seed, func(*frame.Frame) {})
	if f.Failure != nil { // it starts with a place in a file that is only in memory
		f.Failure.Summary = f.Failure.Summary[max(0, strings.Index(f.Failure.Summary, "`")):]
	}
	return f, nil
}

// findingFile is the name under which a finding is read, before it is saved.
const findingFile = "(finding)"
