package main

import (
	"fmt"
	"slices"
)

// growthSuite builds rulebooks that are ten times the large size in one way each.
// It gives means: where a virtual machine hands free memory back to its host, a large build
// has two typical times, and a median would be one or the other by chance.
func growthSuite(b *bench) error {
	withPresets := large
	withPresets.presets = 50
	for _, c := range []struct {
		work string
		base size
		part func(*size) *int
	}{
		{"2,000 Frameworks", large, func(s *size) *int { return &s.frameworks }},
		{"20,000 scenarios", large, func(s *size) *int { return &s.scenarios }},
		{"200,000 steps", large, func(s *size) *int { return &s.steps }},
		{"100,000 presets", withPresets, func(s *size) *int { return &s.presets }},
	} {
		grown := c.base
		*c.part(&grown) *= 10
		baseDir, err := b.rulebook(c.base)
		if err != nil {
			return err
		}
		grownDir, err := b.rulebook(grown)
		if err != nil {
			return err
		}
		costs, err := race(10, b.build(baseDir), b.build(grownDir))
		if err != nil {
			return err
		}
		spread := fmt.Sprintf(" (%s to %s)", showTime(slices.Min(costs[1].times)), showTime(slices.Max(costs[1].times)))
		b.within("cold build, "+c.work+spread, "command", costs[1].mean(), "a tenth as many", costs[0].mean(), 12)
		b.withinMemory("cold build, "+c.work+": peak memory", "command", costs[1].bytes, "a tenth as many", costs[0].bytes, 12)
		if peak := costs[1].bytes; grown.frameworks > large.frameworks {
			b.figure("cold build, "+c.work+": peak memory", "command", showBytes(peak), "under 700 MB", peak < 700e6)
		}
	}
	return nil
}
