<?xml version="1.0" encoding="UTF-8"?>
<protocol name="fovea_tracker_v1">
  <copyright>
    Copyright 2027 The fovea maintainers. Under the MIT licence; see LICENSE.
  </copyright>

  <interface name="fovea_tracker_v1" version="1">
    <description summary="feed gaze and head pose to a fovea renderer">
      Samples flow one way: this interface has no events. Send them unfiltered, and no more than
      about 500 of a kind a second, since each one wakes the compositor. While gaze.source is auto,
      gaze outranks guess, and guess outranks the pointer. Each kind of sample counts
      until the last valid one is a second old, or its tracker is destroyed.

      A time is when the sample was measured: the low 32 bits of CLOCK_MONOTONIC in microseconds,
      or 0 for the moment of its arrival. One in the future counts as 0.

      An area is an output's name, null for the first output, or "*" for the box around all
      outputs. Positions are in millionths of the area as the user sees it, from the top left.
      A sample for an output that does not exist is ignored.

      Space is right-handed, as in OpenXR: x right, y up, z backwards, so ahead is -z. Vectors
      and quaternions are in millionths and need not have unit length. Zero ones are ignored.

      This global is privileged: a sandboxed client that binds it gets the sandboxed error.
    </description>

    <enum name="error">
      <entry name="sandboxed" value="0" summary="the client is in a security context"/>
    </enum>

    <request name="destroy" type="destructor"/>

    <request name="gaze">
      <description summary="an eye tracker's point on a screen">
        A confidence of 0 says that the eyes are shut or lost, and the position is not used.
        So does a position that is more than 3 degrees outside the area.
      </description>
      <arg name="time" type="uint"/>
      <arg name="area" type="string" allow-null="true"/>
      <arg name="x" type="int"/>
      <arg name="y" type="int"/>
      <arg name="confidence" type="int" summary="in millionths"/>
    </request>

    <request name="guess">
      <description summary="a coarse gaze, guessed from the head"/>
      <arg name="time" type="uint"/>
      <arg name="area" type="string" allow-null="true"/>
      <arg name="x" type="int"/>
      <arg name="y" type="int"/>
      <arg name="spread" type="int" summary="how far off the eyes may be, in millionths of a degree"/>
    </request>

    <request name="eye_direction">
      <description summary="where the eyes look, relative to the head">
        A confidence of 0 says that the eyes are shut or lost, and the vector is not used.
      </description>
      <arg name="time" type="uint"/>
      <arg name="x" type="int"/>
      <arg name="y" type="int"/>
      <arg name="z" type="int"/>
      <arg name="confidence" type="int" summary="in millionths"/>
    </request>

    <request name="head_pose">
      <description summary="the head, in the tracker's own fixed frame">
        The quaternion turns a vector from the head's frame into the fixed one.
      </description>
      <arg name="time" type="uint"/>
      <arg name="qx" type="int"/>
      <arg name="qy" type="int"/>
      <arg name="qz" type="int"/>
      <arg name="qw" type="int"/>
      <arg name="x" type="int" summary="in micrometres"/>
      <arg name="y" type="int"/>
      <arg name="z" type="int"/>
    </request>
  </interface>
</protocol>
