package main

import (
	"fmt"
	goruntime "runtime"
	"time"

	"fabled.example/fabledc/runtime"
)

// packSuite acts on one item of a pack. Each item has a derived field of its own, and the owner's load reads every item.
func packSuite(b *bench) error {
	dir, err := b.writeFiles("pack", map[string]string{
		"manifest/project.json": manifest,
		"schemas/hero.json": `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/construct-hero.ts",
			"collections": {"pack": {"frameworks": ["item"]}},
			"ledgerFunctions": [{"id": "load", "name": "Load", "field": "load", "source": "rules/derived.ts"}]}`,
		"schemas/item.json": `{"id": "item", "name": "Item", "elementType": "item", "constructor": "rules/construct-item.ts",
			"ledgerFunctions": [{"id": "worth", "name": "Worth", "field": "worth", "source": "rules/derived.ts"}],
			"actions": [{"id": "polish", "name": "Polish", "source": "rules/actions.ts"}, {"id": "fill", "name": "Fill", "source": "rules/actions.ts"}]}`,
		"rules/construct-hero.ts": `export function construct(items: number): {
			values: { name: string; load: number }; children: { pack: { framework: FrameworkRef; params: {} }[] };
		} {
			return { values: { name: "Ash", load: 0 }, children: { pack: Array.from({ length: items }, () => ({ framework: "item", params: {} })) } };
		}`,
		"rules/construct-item.ts": `export function construct(): { name: string; weight: number; shine: number; worth: number } {
			return { name: "Flask", weight: 1, shine: 0, worth: 5 };
		}`,
		"rules/derived.ts": `export function load(currentValue: number, self: ElementRef): number {
			return element.children(self, "pack").reduce((sum, item) => sum + (element.var(item, "weight") as number), currentValue);
		}
		export function worth(currentValue: number, self: ElementRef): number { return currentValue + (element.var(self, "shine") as number); }`,
		"rules/actions.ts": `export function polish(self: ElementRef): void { ledger.add(self, "shine", 1); }
		export function fill(self: ElementRef): void { ledger.add(self, "weight", 1); }`,
	})
	if err != nil {
		return err
	}
	book, err := load(dir)
	if err != nil {
		return err
	}
	few, err := measurePack(book, 50)
	if err != nil {
		return err
	}
	many, err := measurePack(book, 500)
	if err != nil {
		return err
	}
	b.within("an action on one of 500 items, which only that item reads", "Go API", many.polish, "50 items", few.polish, 1.5)
	b.within("an action on one of 500 items, which the owner's load reads", "Go API", many.fill, "50 items", few.fill, 12)
	b.within("restoring a pack of 500 items", "Go API", many.restore, "50 items", few.restore, 12)
	b.withinMemory("keeping a pack of 500 items", "Go API", many.bytes, "50 items", few.bytes, 12)
	return nil
}

type packCosts struct {
	polish, fill, restore time.Duration
	bytes                 int64
}

func measurePack(book *runtime.Rulebook, items int) (c packCosts, err error) {
	tree, _, err := book.Create(runtime.Creation{Parameters: object{"items": items}})
	if err != nil {
		return c, err
	}
	item, err := tree.Find(fmt.Sprint("pack.", items/2))
	if err != nil {
		return c, err
	}
	if c.polish, err = perAction(tree, runtime.Action{On: item, ID: "polish"}); err != nil {
		return c, err
	}
	if c.fill, err = perAction(tree, runtime.Action{On: item, ID: "fill"}); err != nil {
		return c, err
	}
	saved := tree.Save()
	if c.restore, err = perCall(func() error { _, err := book.Restore(saved); return err }); err != nil {
		return c, err
	}
	kept, before := make([]*runtime.Tree, 100), liveBytes()
	for i := range kept {
		kept[i], _ = book.Restore(saved)
	}
	c.bytes = (liveBytes() - before) / int64(len(kept))
	goruntime.KeepAlive(kept)
	return c, nil
}

func liveBytes() int64 {
	var stats goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
