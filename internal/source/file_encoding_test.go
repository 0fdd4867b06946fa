package source

import (
	"testing"

	"golang.org/x/text/encoding/unicode/utf32"

	"fabled.example/fabledc/diag"
)

func TestUTF32(t *testing.T) {
	for _, order := range []utf32.Endianness{utf32.LittleEndian, utf32.BigEndian} {
		saved, err := utf32.UTF32(order, utf32.UseBOM).NewEncoder().Bytes([]byte("épée 🎲\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		var diags diag.List
		if f := NewFile("a.json", saved, &diags); f == nil || f.Text != "épée 🎲\n" {
			t.Errorf("got %v, %v", f, diags)
		}
	}
}
