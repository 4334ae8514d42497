<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-edz-campaign">
    <comment>EDZ Plotter campaign</comment>
    <sub-class-of type="application/zip"/>
    <icon name="edz-plotter"/>
    <glob pattern="*.edz"/>
  </mime-type>
</mime-info>
