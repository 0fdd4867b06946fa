package main

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
)

// A repeater sends one POST again and again on a connection of its own, as load generators do.
// http.Client hands each request between three goroutines, which would be timed as the server's work.
type repeater struct {
	host    string
	tls     *tls.Config
	request []byte
	conn    net.Conn // nil until the first send; it ends with the server
	answers *bufio.Reader
}

func (p *apiPlayer) repeat(path, body string) (*repeater, error) {
	request, err := http.NewRequest("POST", p.server.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+p.token)
	var text bytes.Buffer
	err = request.Write(&text)
	return &repeater{host: request.Host, tls: p.server.tls, request: text.Bytes()}, err
}

// send returns once it has read the whole answer.
func (r *repeater) send() (err error) {
	if r.conn == nil {
		if r.conn, err = net.Dial("tcp", r.host); err != nil {
			return err
		}
		if r.tls != nil {
			r.conn = tls.Client(r.conn, r.tls)
		}
		r.answers = bufio.NewReader(r.conn)
	}
	if _, err := r.conn.Write(r.request); err != nil {
		return err
	}
	response, err := http.ReadResponse(r.answers, nil)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("an action was answered with %s", text)
	}
	return errors.Join(err, response.Body.Close())
}
