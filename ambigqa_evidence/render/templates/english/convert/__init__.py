"""{{convert}}: a measurement and its conversions.

It takes ranges, fractions, mixed units, SI prefixes, multiples (`e6km`) and any quotient (`kg/ha`). It lacks rare
units, hands, and Mach numbers at an altitude. Those stay unconverted, as does input that Wikipedia would mark as wrong.
"""
