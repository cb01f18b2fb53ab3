@rem Run the tests, installing what they need first. Arguments go to pytest.
@"%~dp0launch.cmd" test %*
