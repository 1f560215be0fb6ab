# What dsh applies when this package is added to a profile.
- insert:
    - id: zero-vision-see
      name: dsh-plugin-zero-vision
