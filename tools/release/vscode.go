package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const extensionFolder = "editors/vscode"

// The two files that make a zip a VSIX package.
const (
	vsixManifest = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="fabledc" Version="VERSION" Publisher="fabledc"/>
    <DisplayName>fabledc</DisplayName>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
`
	vsixTypes = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`
)

// packExtension makes the extension for VS Code, whose one script holds its libraries.
func packExtension(version string) []byte {
	scratch := must(os.MkdirTemp("", "fabledc-extension"))
	defer os.RemoveAll(scratch)
	install(extensionFolder, scratch, "--omit=dev")
	built := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: string(read(extensionFolder, "extension.js")), ResolveDir: scratch},
		Bundle: true, Platform: api.PlatformNode, Format: api.FormatCommonJS, External: []string{"vscode"},
		MinifyWhitespace: true, AbsWorkingDir: scratch,
	})
	if len(built.Errors) > 0 {
		check(fmt.Errorf("bundling the extension: %s", built.Errors[0].Text))
	}
	manifest := strings.Replace(string(read(extensionFolder, "package.json")), `"0.0.0"`, `"`+version+`"`, 1)
	return packZip([]file{
		{"extension.vsixmanifest", 0o644, []byte(strings.Replace(vsixManifest, "VERSION", version, 1))},
		{"[Content_Types].xml", 0o644, []byte(vsixTypes)},
		{"extension/package.json", 0o644, []byte(manifest)},
		{"extension/extension.js", 0o644, built.OutputFiles[0].Contents},
		{"extension/README.md", 0o644, read(extensionFolder, "README.md")},
		{"extension/LICENSE.txt", 0o644, read("LICENSE")},
		{"extension/THIRD-PARTY-LICENSES.txt", 0o644, packageLicences(filepath.Join(scratch, "node_modules"))},
	})
}
