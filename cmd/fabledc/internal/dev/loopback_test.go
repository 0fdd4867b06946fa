package dev

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyLoopbackAddressesPass(t *testing.T) {
	for address, passes := range map[string]bool{
		"127.0.0.1:7777": true, "127.8.0.1:0": true, "[::1]:80": true, "LocalHost:1": true,
		":7777": false, "0.0.0.0:7777": false, "[::]:7777": false, "192.0.2.1:7777": false, "localhost.example:7777": false, "7777": false,
	} {
		if err := CheckAddress(address); (err == nil) != passes {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestOnlyLocalRequestsAreAnswered(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	for _, header := range []http.Header{
		{"Host": {"inn.example"}}, {"Host": {"127.0.0.1.inn.example:7777"}},
		{"Origin": {"https://inn.example"}}, {"Origin": {"null"}}, {"Origin": {"http://localhost.inn.example"}},
	} {
		a.header = header
		for _, path := range []string{"/", "/dev/status", "/assets/dom.js", elementsPath} {
			a.ask(403, "GET", path, "")
		}
		a.save(403, guest, "")
	}
	// Another program's page on this machine may not write either.
	a.header = http.Header{"Origin": {"http://localhost:1"}}
	a.save(403, guest, "")
	a.header = http.Header{"Host": {"[::1]:7777"}, "Origin": {"http://[::1]:7777"}}
	a.save(200, guest, "")

	// A recorded request has a peer that is not this machine.
	answer := httptest.NewRecorder()
	a.table.ServeHTTP(answer, httptest.NewRequest("GET", "http://localhost"+elementsPath, nil))
	equal(t, answer.Code, 403)
}
