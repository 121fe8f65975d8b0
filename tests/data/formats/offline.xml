<?xml version="1.0"?>
<site><games><game><id>1</id><black>North</black><white>South</white><rule>1</rule><winner>white</winner><creation_time>1330560000</creation_time><board>h8 i9 j10 g9 i7</board></game></games></site>
