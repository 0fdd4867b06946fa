package server_test

import (
	"testing"
	"time"
)

func TestStoppingEndsAStreamThatItsClientIsNotTaking(t *testing.T) {
	inBubble(t, func(b *bubble) {
		stalled := b.dial().say(b.head("GET", b.campaign+"/events") + "\r\n")
		b.stop()
		pass(time.Second)
		same(t, stalled.hear(), "closed")
	})
}

func TestHealthFailsWhileWritesDo(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		anyone := user{t: t, base: tb.url}
		repair := failWrites(t, tb.store, "true", diskFull)
		// The check's own write goes to settings.
		fail, mend := `BEGIN SELECT json('broken'); END`, `DROP TRIGGER no_room`
		if isPostgres(tb.store) {
			fail, mend = `FOR EACH ROW EXECUTE FUNCTION failure()`, mend+` ON settings`
		}
		execSQL(t, tb.store, `CREATE TRIGGER no_room AFTER INSERT ON settings `+fail)
		anyone.get("/healthz").ok()
		tb.ana.act(tb.hero, "hurt", `"amount":1`).fails(500)
		anyone.get("/healthz").fails(503)
		execSQL(t, tb.store, mend)
		repair()
		anyone.get("/healthz").ok()
	})
}
