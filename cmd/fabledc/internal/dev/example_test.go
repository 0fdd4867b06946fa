package dev_test

import (
	"context"
	"log"
	"net"
	"os"
	"os/exec"

	"fabled.example/fabledc/cmd/fabledc/internal/dev"
	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
)

// A program serves a project from source, and starts itself again to do the builds.
func Example() {
	const dir = "../../../../examples/keeper"
	if len(os.Args) > 1 && os.Args[1] == "build" {
		builder := dev.Builder{Dir: dir, Compile: func() (*compiler.Result, error) { return compiler.Compile(dir) }}
		worker.Serve(os.Stdin, os.Stdout, builder.Build)
		return
	}
	listener, err := net.Listen("tcp", "127.0.0.1:7777")
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(dev.Serve(context.Background(), dir, listener, dev.Options{
		Child: func() *exec.Cmd { return exec.Command(os.Args[0], "build") },
		Tell:  func(news string, _ diag.List) { log.Print(news) },
	}))
}
