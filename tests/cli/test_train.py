def test_a_list_is_trained_by_name_on_any_python(store, cli, tmp_path):
    (staff := tmp_path / "staff.csv").write_text("id,name\ns1,Rebecca Stannard\ns2,Omar Haddad\n")
    store.load(staff, kb="staff")
    done = cli("train", "--kb", "staff")
    assert done.returncode == 0, done.stderr
    assert "gensim" not in done.stderr
