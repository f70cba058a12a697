# The whole course, with the full data sets. A test keeps these bounds equal to pyproject.toml's.
name: lowrank
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - click>=8.1,<9
  - filelock>=3.13,<5
  - ipykernel>=6.29,<8
  - ipython>=8.18,<10
  - ipywidgets>=8.1,<9
  - jinja2>=3.1,<4
  - jupyterlab>=4.2,<5
  - matplotlib-base>=3.8,<4
  - mistune>=3.0,<4
  - msgpack-python>=1.0,<2
  - nbgrader>=0.9.5,<0.10
  - nh3>=0.2.18,<0.4
  - numpy>=1.26,<3
  - packaging>=23
  - pandas>=2.1,<4
  - pillow>=10.1,<14
  - platformdirs>=4.0,<5
  - psutil>=5.9,<8
  - pygments>=2.17,<3
  - python-dateutil>=2.8.2,<5
  - scikit-learn>=1.4,<2
  - scipy>=1.11,<2
  - threadpoolctl>=3.2,<4
  - tqdm>=4.66,<5
  - python-tzdata>=2024.1
  - torchvision>=0.20,<1
  - torchvision=*=cpu*
  - pip
  - pip:
      - landlock>=1.0.0.dev5,<2; sys_platform == 'linux'
      - latex2mathml>=3.77,<4
      - pyseccomp>=0.1.2,<0.2; sys_platform == 'linux'
      - .
