<?xml version="1.0" encoding="UTF-8"?>
<protocol name="fovea_tracker_v1">
  <copyright>
    Copyright 2027 The fovea maintainers. Under the MIT licence; see LICENSE.
  </copyright>

  <interface name="fovea_tracker_v1" version="1">
    <description summary="feed gaze to a fovea renderer">
      Gaze flows one way: this interface has no events. While gaze.source is auto, the newest
      sample of any tracker outranks the pointer, until it is a second old or its tracker is
      destroyed.

      This global is privileged: a sandboxed client that binds it gets the sandboxed error.
    </description>

    <enum name="error">
      <entry name="sandboxed" value="0" summary="the client is in a security context"/>
    </enum>

    <request name="destroy" type="destructor"/>

    <request name="gaze">
      <description summary="one sample">
        The position is in millionths of the output as the user sees it, from the top left, and
        is clamped to it. A sample for an output that does not exist is ignored.
      </description>
      <arg name="output" type="string" allow-null="true" summary="its name; null for the first"/>
      <arg name="x" type="int"/>
      <arg name="y" type="int"/>
    </request>
  </interface>
</protocol>
