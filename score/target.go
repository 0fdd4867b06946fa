package score

import (
	"fmt"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/source"
)

// TargetScore returns the total that ends a game under those settings, if there is one.
func (d *Definition) TargetScore(settings Settings) (Points, bool) {
	switch {
	case d.Target == nil:
		return Points{}, false
	case d.Target.Type == "fixed":
		return nearestPoints(*d.Target.Value), true
	}
	return targetOf(d.value(d.targetOption(settings), settings))
}

// targetOption gives the id of the option that holds the target under those settings.
func (d *Definition) targetOption(settings Settings) string {
	if d.Target.isSentinel(d.value(d.Target.OptionID, settings)) {
		return d.Target.CustomOptionID
	}
	return d.Target.OptionID
}

func (t *Target) isSentinel(value any) bool {
	return t.CustomSentinel != nil && Text(t.CustomSentinel) == Text(value)
}

func targetOf(value any) (Points, bool) {
	n, err := strconv.ParseFloat(source.ReadNumeral(strings.TrimSpace(Text(value))).Point, 64)
	return nearestPoints(n), err == nil
}

// A LowTarget is the error for a chosen target of 0 or less, which every total meets from the start.
type LowTarget struct {
	Option string // the id of the one that holds it
	Target Points
}

func (e *LowTarget) Error() string {
	return fmt.Sprintf("The option %q sets the target, which must be above 0, not %s.", e.Option, e.Target)
}

// checkChosenTarget is for a game that is being set up or read in. One that is already under way is still tallied.
func (d *Definition) checkChosenTarget(settings Settings) error {
	target, ok := d.TargetScore(settings)
	if !ok || d.Target.Type == "fixed" || target.isPositive() {
		return nil
	}
	return &LowTarget{d.targetOption(settings), target}
}
