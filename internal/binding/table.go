package binding

// objects are the globals that have bindings as members.
var objects = []struct{ name, doc string }{
	{"element", "Reads the sheets that an action touches. A constructor may not use it."},
	{"ledger", "Writes, which only an action may do. After a refusal or a fault, none of them is kept."},
	{"dice", "Rolls dice, and records their faces. Ledger functions and invariants may not."},
	{"table", "Reads the files of tables/. To sort or change rows, copy them first."},
	{"console", "Prints values while you test a rule."},
}

var (
	element    = Param{Kind: Element, Want: "an element, such as self"}
	field      = Param{Kind: Text, Want: "the name of a field"}
	slot       = Param{Kind: Text, Want: "the name of a slot"}
	collection = Param{Kind: Text, Want: "the name of a collection"}
	refs       = Param{Kind: Text, Want: "the name of a list of refs"}
	framework  = Param{Kind: Text, Want: "the id of a Framework"}
	inputs     = Param{Kind: Data, Optional: true, Subject: "The parameters"}
	expression = Param{Kind: Text, Want: `a dice expression, such as "2d6"`}
	table      = Param{Kind: Text, Want: "the id of a table"}
	values     = Param{Kind: Object, Optional: true, Want: "an object, such as { damage }", Subject: "The values"}
)

// Parts of signatures. The editor's bindings.d.ts declares the namespace Fabled.
const (
	ofField  = "<F extends Fabled.Name<Fabled.Field>>"
	ofTable  = "<T extends Fabled.Name<keyof Fabled.Tables>>"
	tableKey = `Fabled.AnyTable[T]["key"]`
	tableRow = `Fabled.AnyTable[T]["row"]`
)

// All is every binding. It must not be changed.
var All = []*Binding{
	{
		Name: "element.var", Params: []Param{element, field}, Needs: Read, Derives: true,
		Doc:       "A field's current value, derived if the field is. Changing what it returns changes nothing stored.",
		Signature: ofField + "(ref: ElementRef, field: F): Fabled.Reads[F]",
	},
	{
		Name: "element.base", Params: []Param{element, field}, Needs: Read,
		Doc:       "A field's stored value, before any ledger function.",
		Signature: ofField + "(ref: ElementRef, field: F): Fabled.Reads[F]",
	},
	{
		Name: "element.child", Params: []Param{element, slot}, Needs: Read,
		Doc:       "The child in a slot.",
		Signature: "(ref: ElementRef, slot: Fabled.Name<Fabled.Slot>): ElementRef",
	},
	{
		Name: "element.children", Params: []Param{element, collection}, Needs: Read,
		Doc:       "The members of a collection, in order.",
		Signature: "(ref: ElementRef, collection: Fabled.Name<Fabled.Collection>): ElementRef[]",
	},
	{
		Name: "element.refs", Params: []Param{element, refs}, Needs: Read | Follow,
		Doc: "The sheets in a list of refs, in order, without those that have been removed. " +
			"Only actions and option functions follow refs.",
		Signature: "(ref: ElementRef, name: Fabled.Name<Fabled.Refs>): ElementRef[]",
	},
	{
		Name: "element.parent", Params: []Param{element}, Needs: Read,
		Doc:       "The element that holds this one, or null at the root.",
		Signature: "(ref: ElementRef): ElementRef | null",
	},
	{
		Name: "element.framework", Params: []Param{element}, Needs: Read,
		Doc:       "The id of the element's Framework.",
		Signature: "(ref: ElementRef): Fabled.Name<keyof Fabled.Frameworks>",
	},
	{
		Name: "ledger.set", Needs: Write,
		Params:    []Param{element, field, {Kind: Data, Want: "the value to store", Subject: "The value"}},
		Doc:       "Stores a value in a field.",
		Signature: ofField + "(ref: ElementRef, field: F, value: Fabled.Writes[F]): void",
	},
	{
		Name: "ledger.add", Params: []Param{element, field, {Kind: Number, Want: "a number"}}, Needs: Write,
		Doc:       "Adds to a field's stored number. A negative amount takes away.",
		Signature: "(ref: ElementRef, field: Fabled.Name<Fabled.NumberField>, amount: number): void",
	},
	{
		Name: "ledger.attach", Params: []Param{element, collection, framework, inputs}, Needs: Write,
		Doc: "Makes a new member of a collection, from its constructor's inputs or from a preset's id.",
		Signature: `(
    ref: ElementRef,
    collection: Fabled.Name<Fabled.Collection>,
    framework: Fabled.Name<keyof Fabled.Frameworks>,
    params?: object | Fabled.Name<Fabled.Preset>,
  ): ElementRef`,
	},
	{
		Name: "ledger.detach", Params: []Param{element}, Needs: Write,
		Doc:       "Takes a member out of its collection.",
		Signature: "(ref: ElementRef): void",
	},
	{
		Name: "ledger.move", Params: []Param{element, element, collection}, Needs: Write,
		Doc: "Moves a member, with all that it holds, to the end of a collection of any sheet. " +
			"Go on with the element that it returns.",
		Signature: "(member: ElementRef, to: ElementRef, collection: Fabled.Name<Fabled.Collection>): ElementRef",
	},
	{
		Name: "ledger.setRefs", Needs: Write, Tells: true,
		Params:    []Param{element, refs, {Kind: Data, Want: "an array of sheets", Subject: "The list"}},
		Doc:       "Replaces a list of refs. Each is a sheet of one of its Frameworks, and none comes twice.",
		Signature: "(ref: ElementRef, name: Fabled.Name<Fabled.Refs>, sheets: readonly ElementRef[]): void",
	},
	{
		Name: "ledger.create", Params: []Param{framework, inputs}, Needs: Write, Tells: true,
		Doc:       "Makes a new sheet, from its constructor's inputs or from a preset's id.",
		Signature: "(framework: Fabled.Name<keyof Fabled.Frameworks>, params?: object | Fabled.Name<Fabled.Preset>): ElementRef",
	},
	{
		Name: "ledger.remove", Params: []Param{element}, Needs: Write, Tells: true,
		Doc:       "Removes a sheet, whoever owns it. It can be read until the action ends, but not written.",
		Signature: "(sheet: ElementRef): void",
	},
	{
		Name: "dice.roll", Params: []Param{expression}, Needs: Roll,
		Doc:       `The total of an expression such as "2d6+1" or "4d6kh3".`,
		Signature: "(expression: string): number",
	},
	{
		Name: "dice.faces", Params: []Param{expression}, Needs: Roll,
		Doc:       `The faces that an expression keeps, as for counting sixes in "5d6".`,
		Signature: "(expression: string): number[]",
	},
	{
		Name: "dice.shuffle", Params: []Param{{Kind: List, Want: "an array"}}, Needs: Roll,
		Doc:       "A shuffled copy of an array. Nobody is shown its draws.",
		Signature: "<T>(list: readonly T[]): T[]",
	},
	{
		Name: "table.get", Params: []Param{table, {Kind: Key, Want: "the key of a row"}},
		Doc:       "The row with a key, or whose range holds that number. A missing key is a fault.",
		Signature: ofTable + "(id: T, key: " + tableKey + "): " + tableRow,
	},
	{
		Name: "table.has", Params: []Param{table, {Kind: Key, Optional: true, Want: "the key of a row"}},
		Doc:       "Whether table.get would find a row.",
		Signature: ofTable + "(id: T, key: " + tableKey + "): boolean",
	},
	{
		Name: "table.rows", Params: []Param{table},
		Doc:       "Every row, in the file's order.",
		Signature: ofTable + "(id: T): " + tableRow + "[]",
	},
	{
		Name: "table.roll", Params: []Param{table}, Needs: Roll,
		Doc:       "Rolls the table's dice, and gives the row for their total.",
		Signature: ofTable + "(id: T): " + tableRow,
	},
	{
		Name: "console.log", Params: []Param{{Kind: Printed}},
		Doc:       "Shown for a failing scenario and under `fabledc test -v`. A server drops it.",
		Signature: "(...values: unknown[]): void",
	},
	{
		Name: "refuse", Needs: Refuse, Tells: true,
		Params: []Param{{Kind: Text, Want: "a text for the player"}, values},
		Doc: "Ends the action with a reason that the player reads. Nothing is written. " +
			"With values it is a template, as for report.",
		Signature: "(message: string, values?: object): never",
	},
	{
		Name: "secretly", Params: []Param{{Kind: Function, Want: "a function, such as () => …"}}, Needs: Conceal,
		Doc: "Runs a function that may read secrets and write only secrets. " +
			"Its dice and reports reach the GMs alone. What it returns is told.",
		Signature: "<T>(body: () => T): T",
	},
	{
		Name: "report", Params: []Param{{Kind: Text, Want: "a text"}, values}, Needs: Report,
		Doc:       "Adds a sentence to the action's log line: `report(\"Hits for {damage}.\", { damage })`.",
		Signature: "(template: string, values?: object): void",
	},
}
