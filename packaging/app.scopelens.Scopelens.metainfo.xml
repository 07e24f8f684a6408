<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.scopelens.Scopelens</id>
  <name>Scopelens</name>
  <summary>See where each value of an ONNX model comes from</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Scopelens draws an ONNX model with its nested graphs and functions, and follows each captured value from its
      definition to its readers. It gives every placeholder a role, and names the faults that keep a model from loading.
    </p>
  </description>
  <launchable type="desktop-id">scopelens.desktop</launchable>
  <provides>
    <binary>scopelens</binary>
    <mediatype>application/x-onnx</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
