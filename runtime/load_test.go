package runtime_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/runtime"
)

// seal writes a bundle's file by hand, which also pins its layout.
func seal(parts ...string) []byte {
	var body []byte
	for _, part := range parts {
		body = append(binary.BigEndian.AppendUint32(body, uint32(len(part))), part...)
	}
	sum := sha256.Sum256(body)
	return bytes.Join([][]byte{[]byte("FABLED\r\n\x00\x00\x00\x01"), sum[:], body}, nil)
}

func unseal(file []byte) (parts []string) {
	for rest := file[44:]; len(rest) > 0; {
		end := 4 + binary.BigEndian.Uint32(rest)
		parts, rest = append(parts, string(rest[4:end])), rest[end:]
	}
	return parts
}

func TestLoadTrustsNothing(t *testing.T) {
	good := compilertest.Build(t, compilertest.Write(t, camp)).Bundle
	if again := compilertest.Build(t, compilertest.Write(t, strings.ReplaceAll(camp, ";\n", ";\r\n"))).Bundle; !bytes.Equal(good, again) {
		t.Error("another folder and other line ends gave another bundle")
	}
	part := unseal(good)
	model, script, places := part[0], part[1], part[2]
	with := func(offset int, b byte) []byte {
		file := bytes.Clone(good)
		file[offset] = b
		return file
	}
	for _, c := range []struct {
		file []byte
		says string
	}{
		{nil, "not a bundle"},
		{good[:20], "damaged"},
		{good[:len(good)-1], "damaged"},
		{with(len(good)/2, 0), "damaged"},
		{with(11, 99), "newer format 99"},
		{append(good[:44:44], make([]byte, rulebook.MaxBytes)...), "limit of 128 MiB"},
		{seal(model, script), "damaged"},
		{seal(strings.Replace(model, `"frameworks":[{`, `"frameworks":[null,{`, 1), script, places), "not sound"},
		{seal(strings.Replace(model, `"field":"load"`, `"field":"none"`, 1), script, places), "existing scalar field"},
		{seal(model, strings.Replace(script, "#train", "#other", 1), places), "lacks the function rules/actions.ts#train"},
		{seal(model, strings.Replace(script, `refuse("Lost.")`, `Date.now()`, 1), places), "the sandbox refuses"},
		{seal(model, strings.Replace(script, `refuse("Lost.")`, `Date.now()`, 1), ""), "the bundle's rules: A rule cannot use Date"},
		{seal(model, strings.Replace(script, `"use strict";`, `"use strict"; for (;;) {}`, 1), places), "the sandbox refuses"},
	} {
		if _, err := runtime.Load(c.file); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %q", err, c.says)
		}
	}
}

// Any model that loads can be played without a crash.
func FuzzLoad(f *testing.F) {
	part := unseal(compilertest.Build(f, compilertest.Write(f, camp)).Bundle)
	f.Add(part[0], part[2])
	f.Fuzz(func(t *testing.T, model, places string) {
		book, err := runtime.Load(seal(model, part[1], places))
		if err != nil {
			return
		}
		tree, _, err := book.Create(runtime.Creation{Parameters: inputs{"name": "Ash"}})
		if err != nil {
			return
		}
		for _, a := range tree.Framework(0).Actions {
			given := inputs{}
			for name, in := range a.Inputs.All() {
				given[name] = map[rulebook.Kind]any{rulebook.Number: 1, rulebook.String: "x", rulebook.ElementRef: "pack.0"}[in.Type.Kind]
			}
			if _, err := tree.Act(runtime.Action{ID: a.ID, Inputs: given}); err != nil {
				if fault, ok := err.(*runtime.Fault); ok && fault.Code == "sandbox-crash" { //nolint:errorlint // Act does not wrap
					t.Fatal(fault.Cause)
				}
			}
		}
		if _, err := book.Restore(tree.Save()); err != nil {
			t.Fatal(err)
		}
	})
}

func TestABundleAndItsScriptMayReachTheirLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a bundle of 128 MiB")
	}
	good := compilertest.Build(t, compilertest.Write(t, camp)).Bundle
	for padded, room := range map[int]int{1: 16<<20 - len(unseal(good)[1]), 2: rulebook.MaxBytes - len(good)} {
		for past := range 2 {
			parts := unseal(good)
			parts[padded] += strings.Repeat(" ", room+past)
			if _, err := runtime.Load(seal(parts...)); (err != nil) != (past > 0) || err != nil && !strings.Contains(err.Error(), "MiB") {
				t.Errorf("part %d, %d past its limit: got %v", padded, past, err)
			}
		}
	}
}
