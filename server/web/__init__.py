"""What stands between the network and the views: body limits, headers and static files."""
