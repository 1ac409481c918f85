{{ moved }}
