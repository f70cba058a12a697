"""Total fertility rates, in births per woman, of 219 economies and regions from 1960 to 2013.

The World Bank: World Development Indicators, series SP.DYN.TFRT.IN. Its sources are the United
Nations Population Division and Statistical Division, national statistical offices, Eurostat, the
Secretariat of the Pacific Community and the US Census Bureau.

It is under the World Bank's terms of use for datasets, which give the licence CC BY 4.0
(https://creativecommons.org/licenses/by/4.0/) and ask that this credit be passed on.
`fertility.csv` is the copy in the Python package statsmodels, unchanged.
"""

from pathlib import Path

PATH = Path(__file__).with_suffix(".csv")  # no loader: reading the file is the student's work
